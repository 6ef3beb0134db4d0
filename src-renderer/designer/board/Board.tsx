import { PartitionOutlined } from '@ant-design/icons';
import { useMutation } from '@tanstack/react-query';
import { MiniMap, Panel } from '@xyflow/react';
import { Button } from 'antd';
import { useCallback, useEffect, useMemo } from 'react';
import type { StatusKind } from '../../../src-main/core/flow/schema.ts';
import type { Point } from '../../canvas/geometry.ts';
import { arrange } from '../../canvas/layout.ts';
import { useFit } from '../../canvas/useFit.ts';
import { useShowError } from '../../shared/errors.tsx';
import { insertOn, isPassable } from '../edits/insert.ts';
import { moveStatuses, spotUnder } from '../edits/positions.ts';
import { addStatus } from '../edits/structure.ts';
import { freeKey } from '../edits/values.ts';
import type { Problem } from '../problems.ts';
import { useEditor, useEditorStore, useFlow } from '../store.ts';
import { useT } from '../strings.ts';
import { useNaming } from '../useNaming.ts';
import { Finder } from './Finder.tsx';
import { Palette } from './Palette.tsx';
import { Surface } from './Surface.tsx';
import { useDrawing } from './useDrawing.ts';
import { useReveal } from './useReveal.ts';

/** A smaller flow is all in view anyway. */
const MAPPED_FROM = 8;

function worstBy(problems: readonly Problem[], element: 'status' | 'disposal') {
  const errorsLast = problems.toSorted((a, b) => b.severity.localeCompare(a.severity));
  return new Map(errorsLast.map((problem) => [problem[element], problem.severity]));
}

/** While `covered` by another view it stays laid out, and so keeps its place and zoom. */
export function Board({ problems, covered }: { problems: readonly Problem[]; covered: boolean }) {
  const t = useT();
  const naming = useNaming();
  const store = useEditorStore();
  const flow = useFlow();
  const selection = useEditor((state) => state.selection);
  const tones = useMemo(
    () => ({ statuses: worstBy(problems, 'status'), disposals: worstBy(problems, 'disposal') }),
    [problems],
  );
  const drawing = useDrawing(flow, selection, tones);
  useReveal();

  const fit = useFit();
  const tidy = useMutation({
    mutationFn: () => arrange(flow),
    onSuccess: (positions) => store.getState().edit((current) => moveStatuses(current, positions)),
    onError: useShowError(),
  });
  useEffect(() => {
    if (!tidy.isSuccess) return;
    fit(drawing.nodes, drawing.edges);
    tidy.reset();
  });

  const add = useCallback(
    (kind: StatusKind, position: Point, onto?: string) => {
      const { edit, show, flow: before } = store.getState();
      const key = freeKey(kind, before.statuses);
      const added = addStatus(before, kind, position, naming);
      edit(() => (onto === undefined ? added : insertOn(added, key, onto, naming)));
      show({ status: key });
    },
    [store, naming],
  );

  /** Onto the selected arrow, or else under the selected status. */
  function addByClick(kind: StatusKind) {
    const lone = selection.statuses.length === 0 && selection.disposals.length === 1 && isPassable(kind);
    const way = flow.disposals.find(({ key }) => lone && key === selection.disposals[0]);
    const [tail, head] = [way?.from, way?.to].map((key) => drawing.positions.get(key ?? ''));
    const downwards = tail && head && head.y > tail.y;
    add(kind, downwards ? head : spotUnder(flow, way?.from ?? selection.statuses[0]), way?.key);
  }

  return (
    <div className="board" inert={covered}>
      <Palette onAdd={addByClick} />
      <div className="board-canvas">
        <Surface drawing={drawing} onAdd={add}>
          <Panel position="top-right" className="board-tools">
            <Finder />
            <Button
              size="small"
              icon={<PartitionOutlined aria-hidden />}
              loading={tidy.isPending}
              onClick={() => tidy.mutate()}
            >
              {t('arrange')}
            </Button>
          </Panel>
          {flow.statuses.length >= MAPPED_FROM && (
            <MiniMap pannable zoomable width={112} height={84} ariaLabel={t('tools.minimap')} />
          )}
          {flow.disposals.length === 0 && (
            <Panel position="bottom-center" className="board-hint">
              {t(flow.statuses.length > 1 ? 'hints.connect' : 'hints.add')}
            </Panel>
          )}
        </Surface>
      </div>
    </div>
  );
}
