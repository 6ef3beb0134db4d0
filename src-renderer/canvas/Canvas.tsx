import { ExpandOutlined, MinusOutlined, PlusOutlined } from '@ant-design/icons';
import { Background, Panel, ReactFlow, type ReactFlowProps, useReactFlow, useViewportStore } from '@xyflow/react';
import { Button, Space } from 'antd';
import { memo, useMemo, useState } from 'react';
import '@xyflow/react/dist/base.css';
import './canvas.css';
import { type ArrowEdge, DisposalArrow } from './DisposalArrow.tsx';
import { GRID, type Point } from './geometry.ts';
import { StatusBox, type StatusNode } from './StatusBox.tsx';
import { useT } from './strings.ts';
import { isDistant, isLarge, MIN_ZOOM, useFit } from './useFit.ts';

const NODE_TYPES = { status: StatusBox };
const EDGE_TYPES = { arrow: DisposalArrow };

const ZoomControls = memo(function ZoomControls() {
  const t = useT();
  const fit = useFit();
  const { zoomIn, zoomOut } = useReactFlow();
  const controls = [
    { label: t('zoomOut'), icon: <MinusOutlined />, act: () => zoomOut() },
    { label: t('zoomIn'), icon: <PlusOutlined />, act: () => zoomIn() },
    { label: t('fit'), icon: <ExpandOutlined />, act: () => fit() },
  ];
  return (
    <Panel position="bottom-left">
      <Space.Compact size="small">
        {controls.map(({ label, icon, act }) => (
          <Button key={label} aria-label={label} title={label} icon={icon} onClick={act} />
        ))}
      </Space.Compact>
    </Panel>
  );
});

export const READ_ONLY = {
  nodesDraggable: false,
  nodesConnectable: false,
  nodesFocusable: false,
  edgesFocusable: false,
  elementsSelectable: false,
  deleteKeyCode: null,
  preventScrolling: false,
  zoomOnScroll: false,
};

interface CanvasProps extends ReactFlowProps<StatusNode, ArrowEdge> {
  around?: Point;
  /** Height that the canvas may lose after it opens, which the first view leaves free. */
  spareBelow?: number;
}

/** The drawing surface of the designer and of an instance's path. It needs a `ReactFlowProvider` round it. */
export function Canvas({ children, around, spareBelow, ...props }: CanvasProps) {
  const t = useT();
  const fit = useFit(spareBelow);
  const size = props.nodes?.length ?? 0;
  const distant = useViewportStore(({ transform: [, , zoom] }) => isDistant(size, zoom));
  const [fitted, setFitted] = useState(false);
  const ariaLabelConfig = useMemo(
    () => ({
      'node.a11yDescription.default': t('keys.status'),
      'node.a11yDescription.keyboardDisabled': t('keys.status'),
      'node.a11yDescription.ariaLiveMessage': ({ x, y }: { x: number; y: number }) => t('keys.moved', { x, y }),
      'edge.a11yDescription.default': t('keys.disposal'),
    }),
    [t],
  );
  return (
    <ReactFlow
      className={`flow-canvas ${fitted ? '' : 'unfitted'} ${distant ? 'distant' : ''}`}
      onlyRenderVisibleElements={fitted && !distant && isLarge(size)}
      nodeTypes={NODE_TYPES}
      edgeTypes={EDGE_TYPES}
      minZoom={MIN_ZOOM}
      maxZoom={2}
      elevateNodesOnSelect={false}
      elevateEdgesOnSelect={false}
      zoomOnDoubleClick={false}
      ariaLabelConfig={ariaLabelConfig}
      onInit={() => {
        fit(undefined, undefined, around);
        setFitted(true);
      }}
      {...props}
    >
      <Background gap={2 * GRID} size={1.5} />
      <ZoomControls />
      {children}
    </ReactFlow>
  );
}
