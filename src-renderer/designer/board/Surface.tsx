import { type Connection, type EdgeChange, type NodeChange, useReactFlow, ViewportPortal } from '@xyflow/react';
import { type DragEvent, type ReactNode, useMemo, useState } from 'react';
import { kindOf, STATUS_KINDS, type StatusKind } from '../../../src-main/core/flow/schema.ts';
import { Canvas } from '../../canvas/Canvas.tsx';
import { BOX, GRID, type Point, snap } from '../../canvas/geometry.ts';
import type { Positions } from '../../canvas/routing/routes.ts';
import { insertOn, isPassable } from '../edits/insert.ts';
import { moveStatuses } from '../edits/positions.ts';
import { connect, type Selection } from '../edits/structure.ts';
import { useEditorStore } from '../store.ts';
import { useT } from '../strings.ts';
import { useNaming } from '../useNaming.ts';
import { arrowAt, guidesFor, whileDragging } from './dragging.ts';
import { draggedType } from './Palette.tsx';
import type { Drawing } from './useDrawing.ts';

const AT_REST: Positions = new Map();
const SNAP_GRID: [number, number] = [GRID, GRID];
/** The search's findings open the list under the canvas some time after the flow is shown. */
const PROBLEM_LIST_HEIGHT = 92;
const ADD_TO_SELECTION = ['Control', 'Meta'];

interface SurfaceProps {
  drawing: Drawing;
  onAdd(kind: StatusKind, position: Point, onto?: string): void;
  children: ReactNode;
}

/** The canvas and its gestures. Only this is drawn again during a drag, and the flow changes only when one ends. */
export function Surface({ drawing, onAdd, children }: SurfaceProps) {
  const t = useT();
  const naming = useNaming();
  const store = useEditorStore();
  const { screenToFlowPosition } = useReactFlow();
  const [dragged, setDragged] = useState(AT_REST);
  const [target, setTarget] = useState<string>();

  // The handlers keep their identity through a drag, or React Flow would draw every box again at each frame.
  const gestures = useMemo(() => {
    const { edit, show } = store.getState();
    const linked = new Set(drawing.arrows.flatMap(({ from, to }) => [from, to]));
    let onto: string | undefined;

    function select(list: keyof Selection, changes: Iterable<NodeChange | EdgeChange>) {
      const picks = [...changes].filter((change) => change.type === 'select');
      if (picks.length === 0) return;
      const current = store.getState().selection;
      const present = new Set(store.getState().flow[list].map(({ key }) => key));
      const keys = present.intersection(new Set(current[list]));
      for (const { id, selected } of picks) keys[selected ? 'add' : 'delete'](id);
      store.getState().select({ ...current, [list]: [...keys] });
    }

    /** Only a lone status without arrows goes onto one, so that tidying a drawing never rewires it. */
    function targetOf(positions: Positions) {
      const [[key, position] = []] = positions;
      if (!key || !position || positions.size > 1 || linked.has(key)) return undefined;
      const status = store.getState().flow.statuses.find((one) => one.key === key);
      return status && isPassable(kindOf(status)) ? arrowAt(drawing.routes, position) : undefined;
    }

    function move(changes: NodeChange[]) {
      const moves = changes.filter((change) => change.type === 'position');
      const [first] = moves;
      if (!first) return;
      const positions = new Map<string, Point>(moves.flatMap(({ id, position }) => (position ? [[id, position]] : [])));
      if (!first.dragging) {
        edit((flow) => {
          const moved = moveStatuses(flow, positions);
          return onto === undefined ? moved : insertOn(moved, first.id, onto, naming);
        });
      }
      onto = first.dragging ? targetOf(positions) : undefined;
      setDragged(first.dragging ? positions : AT_REST);
      setTarget(onto);
    }

    function fromPalette({ dataTransfer, clientX, clientY }: DragEvent) {
      const kind = STATUS_KINDS.find((one) => dataTransfer.types.includes(draggedType(one)));
      const { x, y } = screenToFlowPosition({ x: clientX, y: clientY }, { snapToGrid: false });
      const position = snap({ x: x - BOX.width / 2, y: y - BOX.height / 2 });
      return { kind, position, arrow: kind && isPassable(kind) ? arrowAt(drawing.routes, position) : undefined };
    }

    return {
      onNodesChange(changes: Iterable<NodeChange>) {
        select('statuses', changes);
        move([...changes]);
      },
      onEdgesChange: (changes: Iterable<EdgeChange>) => select('disposals', changes),
      onConnect({ source, target: head }: Connection) {
        edit((flow) => connect(flow, source, head, naming));
        show({ disposal: store.getState().flow.disposals.at(-1)?.key });
      },
      onDragOver(event: DragEvent) {
        const { kind, arrow } = fromPalette(event);
        if (kind) event.preventDefault();
        setTarget(arrow);
      },
      onDragLeave: () => setTarget(undefined),
      onDrop(event: DragEvent) {
        const { kind, position, arrow } = fromPalette(event);
        setTarget(undefined);
        if (kind) onAdd(kind, position, arrow);
      },
    };
  }, [store, drawing.arrows, drawing.routes, naming, onAdd, screenToFlowPosition]);

  const [held] = dragged;
  const guides = held && dragged.size === 1 ? guidesFor(drawing.positions, ...held) : [];
  return (
    <Canvas
      aria-label={t('views.diagram')}
      {...whileDragging(drawing, dragged, target)}
      {...gestures}
      spareBelow={PROBLEM_LIST_HEIGHT}
      snapToGrid
      snapGrid={SNAP_GRID}
      deleteKeyCode={null}
      multiSelectionKeyCode={ADD_TO_SELECTION}
      connectOnClick={false}
      connectionDragThreshold={GRID}
    >
      {children}
      <ViewportPortal>
        {guides.map(({ x, y, width, height }) => (
          <div key={width ? 'row' : 'column'} className="guide" style={{ left: x, top: y, width, height }} />
        ))}
      </ViewportPortal>
    </Canvas>
  );
}
