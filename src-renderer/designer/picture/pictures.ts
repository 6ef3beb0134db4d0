import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import type { ArrowEdge } from '../../canvas/DisposalArrow.tsx';
import { GRID, grow } from '../../canvas/geometry.ts';
import type { StatusNode } from '../../canvas/StatusBox.tsx';
import { boundsOfDrawing } from '../../canvas/useFit.ts';
import { Picture } from './Picture.tsx';

const SCALE = 2;
/** Within what a browser's canvas can hold. */
const MOST = { side: 16_000, pixels: 64_000_000 };

function svg(nodes: StatusNode[], edges: ArrowEdge[]): Blob {
  const area = grow(boundsOfDrawing(nodes, edges), 2 * GRID);
  return new Blob([renderToStaticMarkup(createElement(Picture, { nodes, edges, area }))], { type: 'image/svg+xml' });
}

async function png(nodes: StatusNode[], edges: ArrowEdge[]): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(svg(nodes, edges));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const { width, height } = image;
  const scale = Math.min(SCALE, MOST.side / Math.max(width, height), Math.sqrt(MOST.pixels / (width * height)));
  const canvas = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

export const pictures = { svg, png };
