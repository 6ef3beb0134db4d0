import { PartitionOutlined } from '@ant-design/icons';
import { useMutation } from '@tanstack/react-query';
import { type EdgeChange, type NodeChange, Panel, useReactFlow } from '@xyflow/react';
import { Button } from 'antd';
import { type DragEvent, useEffect, useState } from 'react';
import { STATUS_KINDS, type StatusKind } from '../../../src-main/core/flow/schema.ts';
import { Canvas } from '../../canvas/Canvas.tsx';
import { BOX, GRID, type Point, snap } from '../../canvas/geometry.ts';
import { arrange } from '../../canvas/layout.ts';
import type { Positions } from '../../canvas/routing/routes.ts';
import { useFit } from '../../canvas/useFit.ts';
import { useShowError } from '../../shared/errors.tsx';
import { moveStatuses, spotUnder } from '../edits/positions.ts';
import { addStatus, connect, type Selection } from '../edits/structure.ts';
import { freeKey } from '../edits/values.ts';
import type { Problem } from '../problems.ts';
import { useEditor, useEditorStore, useFlow } from '../store.ts';
import { useT } from '../strings.ts';
import { useNaming } from '../useNaming.ts';
import { DRAGGED_KIND, Palette } from './Palette.tsx';
import { useDrawing } from './useDrawing.ts';
import { useReveal } from './useReveal.ts';

const AT_REST: Positions = new Map();
const SNAP_GRID: [number, number] = [GRID, GRID];

/** While `covered` by another view it stays laid out, and so keeps its place and zoom. */
export function Board({ problems, covered }: { problems: readonly Problem[]; covered: boolean }) {
  const t = useT();
  const naming = useNaming();
  const store = useEditorStore();
  const { edit, show } = store.getState();
  const flow = useFlow();
  const selection = useEditor((state) => state.selection);
  const [dragged, setDragged] = useState(AT_REST);
  const { nodes, edges } = useDrawing(flow, selection, problems, dragged);
  const { screenToFlowPosition } = useReactFlow();
  useReveal();

  const fit = useFit();
  const tidy = useMutation({
    mutationFn: () => arrange(flow),
    onSuccess: (positions) => edit((current) => moveStatuses(current, positions)),
    onError: useShowError(),
  });
  useEffect(() => {
    if (!tidy.isSuccess) return;
    fit(nodes, edges);
    tidy.reset();
  });

  function add(kind: StatusKind, position = spotUnder(flow, selection.statuses[0])) {
    edit((current) => addStatus(current, kind, position, naming));
    show({ status: freeKey(kind, flow.statuses) });
  }

  function drop({ dataTransfer, clientX, clientY }: DragEvent) {
    const kind = STATUS_KINDS.find((one) => one === dataTransfer.getData(DRAGGED_KIND));
    const { x, y } = screenToFlowPosition({ x: clientX, y: clientY }, { snapToGrid: false });
    if (kind) add(kind, snap({ x: x - BOX.width / 2, y: y - BOX.height / 2 }));
  }

  function select(list: keyof Selection, changes: Iterable<NodeChange | EdgeChange>) {
    const picks = [...changes].filter((change) => change.type === 'select');
    if (picks.length === 0) return;
    const current = store.getState().selection;
    const present = new Set(store.getState().flow[list].map(({ key }) => key));
    const keys = present.intersection(new Set(current[list]));
    for (const { id, selected } of picks) keys[selected ? 'add' : 'delete'](id);
    store.getState().select({ ...current, [list]: [...keys] });
  }

  /** The flow changes only when a drag ends, so that it is one step to undo. */
  function move(changes: NodeChange[]) {
    const moves = changes.filter((change) => change.type === 'position');
    if (moves.length === 0) return;
    const positions = new Map<string, Point>(moves.flatMap(({ id, position }) => (position ? [[id, position]] : [])));
    const dragging = moves.some((change) => change.dragging);
    if (!dragging) edit((current) => moveStatuses(current, positions));
    setDragged(dragging ? positions : AT_REST);
  }

  return (
    <div className="board" inert={covered}>
      <Palette onAdd={add} />
      <div className="board-canvas">
        <Canvas
          aria-label={t('views.diagram')}
          nodes={nodes}
          edges={edges}
          snapToGrid
          snapGrid={SNAP_GRID}
          deleteKeyCode={null}
          connectOnClick={false}
          connectionDragThreshold={GRID}
          onNodesChange={(changes) => {
            select('statuses', changes);
            move(changes.toArray());
          }}
          onEdgesChange={(changes) => select('disposals', changes)}
          onConnect={({ source, target }) => {
            edit((current) => connect(current, source, target, naming));
            show({ disposal: store.getState().flow.disposals.at(-1)?.key });
          }}
          onDragOver={(event) => event.dataTransfer.types.includes(DRAGGED_KIND) && event.preventDefault()}
          onDrop={drop}
        >
          <Panel position="top-right">
            <Button
              size="small"
              icon={<PartitionOutlined aria-hidden />}
              loading={tidy.isPending}
              onClick={() => tidy.mutate()}
            >
              {t('arrange')}
            </Button>
          </Panel>
          {flow.disposals.length === 0 && (
            <Panel position="bottom-center" className="board-hint">
              {t(flow.statuses.length > 1 ? 'hints.connect' : 'hints.add')}
            </Panel>
          )}
        </Canvas>
      </div>
    </div>
  );
}
