import { ReactFlow, useNodesState } from '@xyflow/react';
import { createRoot } from 'react-dom/client';
import '@xyflow/react/dist/style.css';
import { BOX } from '../../src-renderer/canvas/geometry.ts';
import { disposals, statuses } from './graph.ts';

const NODES = statuses.map(({ key, name, position }) => ({ id: key, position, data: { label: name }, ...BOX }));
const EDGES = disposals.map(({ key, name, from, to }) => ({ id: key, source: from, target: to, label: name }));
const { width, height, ...viewport } = JSON.parse(decodeURIComponent(location.hash.slice(1)));

/** React Flow as its first example has it, in a pane of the designer's size and at its zoom. */
function Bare() {
  const [nodes, , onNodesChange] = useNodesState(NODES);
  return (
    <div style={{ width, height }}>
      <ReactFlow nodes={nodes} edges={EDGES} onNodesChange={onNodesChange} minZoom={0.1} defaultViewport={viewport} />
    </div>
  );
}

const root = document.getElementById('root');
if (root) createRoot(root).render(<Bare />);
