import { useReactFlow, useReactFlowStoreApi } from '@xyflow/react';
import { useEffect } from 'react';
import { boxAt, centreOf, GRID, grow } from '../../canvas/geometry.ts';
import { isDistant } from '../../canvas/useFit.ts';
import { useEditor, useEditorStore } from '../store.ts';

/** Pans, by no more than it must, to the status that was just added or asked for. From far away, it zooms in on it. */
export function useReveal(): void {
  const store = useEditorStore();
  const reveal = useEditor((state) => state.reveal);
  const { getViewport, setViewport } = useReactFlow();
  const { viewportStore } = useReactFlowStoreApi();
  useEffect(() => {
    const position = store.getState().flow.statuses.find(({ key }) => key === reveal?.status)?.position;
    if (!position) return;
    const box = grow(boxAt(position), 4 * GRID);
    const { x, y, zoom } = getViewport();
    const { width, height } = viewportStore.getState();
    if (isDistant(store.getState().flow.statuses.length, zoom)) {
      const centre = centreOf(box);
      void setViewport({ x: width / 2 - centre.x, y: height / 2 - centre.y, zoom: 1 });
      return;
    }
    const within = (pan: number, start: number, size: number, room: number) =>
      Math.max(-start * zoom, Math.min(pan, room - (start + size) * zoom));
    void setViewport({ x: within(x, box.x, box.width, width), y: within(y, box.y, box.height, height), zoom });
  }, [reveal, store, getViewport, setViewport, viewportStore]);
}
