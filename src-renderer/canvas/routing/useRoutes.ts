import { useEffect, useMemo, useState } from 'react';
import { type Routed, undisturbed } from './reroute.ts';
import { type Arrow, type Positions, type Routes, routeArrows } from './routes.ts';
import { sketch } from './sketch.ts';

/** More than this would hold the page up for long enough to notice. */
const MOST_AT_ONCE = 80;

function sketched(positions: Positions, arrows: readonly Arrow[], settled: Routes): Routes {
  return new Map(
    arrows.flatMap(({ id, from, to }) => {
      const [tail, head] = [positions.get(from), positions.get(to)];
      return tail && head ? [[id, settled.get(id) ?? sketch(tail, head)]] : [];
    }),
  );
}

/** Routes the arrows that each change disturbs. Where those are many, they are sketched until a worker has done so. */
export function useRoutes(positions: Positions, arrows: readonly Arrow[]): Routes {
  const [last] = useState<{ routed?: Routed }>({});
  const first = useMemo(() => {
    const settled = undisturbed(last.routed, positions, arrows);
    if (arrows.length - settled.size > MOST_AT_ONCE) return { routes: sketched(positions, arrows, settled), settled };
    last.routed = { positions, arrows, routes: routeArrows(positions, arrows, settled) };
    return { routes: last.routed.routes };
  }, [last, positions, arrows]);

  const [later, setLater] = useState<{ after: object; routes: Routes }>();
  useEffect(() => {
    if (!first.settled) return;
    const worker = new Worker(new URL('./routes.worker.ts', import.meta.url), { type: 'module' });
    worker.onmessage = ({ data: routes }: MessageEvent<Routes>) => {
      worker.terminate();
      last.routed = { positions, arrows, routes };
      setLater({ after: first, routes });
    };
    worker.postMessage([positions, arrows, first.settled]);
    return () => worker.terminate();
  }, [last, first, positions, arrows]);

  return later?.after === first ? later.routes : first.routes;
}
