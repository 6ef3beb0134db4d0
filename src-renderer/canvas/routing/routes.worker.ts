import { routeArrows } from './routes.ts';

addEventListener('message', ({ data }: MessageEvent<Parameters<typeof routeArrows>>) =>
  postMessage(routeArrows(...data)),
);
