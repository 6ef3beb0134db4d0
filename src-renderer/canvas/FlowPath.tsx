import { Panel, useViewportStore } from '@xyflow/react';
import { useEffect, useMemo } from 'react';
import type { FlowFile, Status } from '../../src-main/core/flow/schema.ts';
import type { LogEntry } from '../../src-main/core/step.ts';
import type { Place } from '../../src-main/core/view/types.ts';
import { useNames } from '../shared/directory.ts';
import { useCommon } from '../shared/strings.ts';
import { Canvas, READ_ONLY } from './Canvas.tsx';
import { type ArrowTone, arrowEdge, arrowsOf } from './DisposalArrow.tsx';
import { boxAt, centreOf } from './geometry.ts';
import { LaidOut } from './LaidOut.tsx';
import { type Arrow, type Positions, routeArrows } from './routing/routes.ts';
import { useRoutes } from './routing/useRoutes.ts';
import { type StatusTone, statusNode } from './StatusBox.tsx';
import { useT } from './strings.ts';
import { traceOf, traceOfCoverage } from './trace.ts';
import { useCaption } from './useCaption.ts';
import { useFit } from './useFit.ts';

interface FlowPathProps {
  flow: FlowFile;
  log: readonly LogEntry[];
  places: readonly Place[];
  /** There is no document: the flow is drawn with nothing dimmed. */
  plain?: boolean;
  /** Colours these disposals, in place of one document's way. */
  covered?: ReadonlySet<string>;
  /** A status to keep in view at a size that can be read, where the whole flow does not fit. */
  follow?: string;
}

const NAMES_SHOWN = 30;

/** A flow, read-only, with the way that one document has gone through it. It fills its parent, which needs a height. */
export function FlowPath(props: FlowPathProps) {
  return <LaidOut flow={props.flow}>{(positions) => <Path {...props} positions={positions} />}</LaidOut>;
}

function holdersOf({ seats = [], children = [] }: Place): string[] {
  return [
    ...seats.filter((seat) => seat.state === 'open').map((seat) => seat.delegate ?? seat.person),
    ...children.filter((child) => child.instance && !child.outcome).map((child) => child.person),
  ];
}

function Path({ flow, log, places, covered, plain, follow, positions }: FlowPathProps & { positions: Positions }) {
  const t = useT();
  const common = useCommon();
  const names = useNames();
  const captionOf = useCaption(flow.fields);
  const trace = useMemo(() => (covered ? traceOfCoverage(flow, covered) : traceOf(log)), [flow, log, covered]);

  const nodes = useMemo(() => {
    const placesAt = Map.groupBy(places, (place) => place.status);
    const listed = (people: string[]) => people.slice(0, NAMES_SHOWN).join(common('separator'));
    const stateOf = ({ key }: Status): { tone?: StatusTone; caption?: string } => {
      if (plain) return {};
      const open = placesAt.get(key)?.filter((place) => !place.parked);
      if (open?.length) {
        const holders = [...new Set(open.flatMap(holdersOf))];
        return { tone: 'current', caption: listed(holders.map((id) => names.person(id))) };
      }
      if (open) return { tone: 'parked', caption: t('path.parked') };
      const actors = trace.visited.get(key);
      return actors ? { tone: 'visited', caption: listed([...actors]) } : { tone: 'unvisited' };
    };
    return flow.statuses.flatMap((status) => {
      const position = positions.get(status.key);
      const { tone, caption } = stateOf(status);
      return position ? [statusNode(position, { status, tone, caption: caption || captionOf(status) })] : [];
    });
  }, [flow, places, plain, positions, trace, names, captionOf, t, common]);

  const disposals = useMemo(() => arrowsOf(flow), [flow]);
  const drawn = useRoutes(positions, disposals);
  const edges = useMemo(() => {
    const leaps = trace.leaps.map(({ action, from, to }, index) => ({
      id: `:${index}`,
      from,
      to,
      label: common(`action.${action}`),
    }));
    const routes = leaps.length > 0 ? routeArrows(positions, leaps, drawn) : drawn;
    const edgeOf = (arrow: Arrow, tone: ArrowTone, condition?: string) => {
      const route = routes.get(arrow.id);
      return route ? [arrowEdge(arrow, { route, tone: plain ? undefined : tone, condition })] : [];
    };
    return [
      ...disposals.flatMap((arrow, index) =>
        edgeOf(arrow, trace.taken.has(arrow.id) ? 'taken' : 'untaken', flow.disposals[index]?.when),
      ),
      ...leaps.flatMap((arrow) => edgeOf(arrow, 'returned')),
    ];
  }, [flow, disposals, drawn, plain, positions, trace, common]);

  const fit = useFit();
  const size = useViewportStore(({ width, height }) => width * height);
  const followed = follow === undefined ? undefined : positions.get(follow);
  const around = useMemo(() => followed && centreOf(boxAt(followed)), [followed]);
  useEffect(() => {
    if (size) fit(undefined, edges, around);
  }, [fit, size, edges, around]);

  return (
    <Canvas aria-label={t('path.label')} nodes={nodes} edges={edges} around={around} {...READ_ONLY}>
      <Panel position="top-left">
        <ul className="path-legend" style={plain ? { display: 'none' } : undefined}>
          {(covered ? (['covered'] as const) : (['taken', 'current', 'returned'] as const)).map((tone) => (
            <li key={tone} data-tone={tone}>
              {t(`path.${tone}`)}
            </li>
          ))}
        </ul>
      </Panel>
    </Canvas>
  );
}
