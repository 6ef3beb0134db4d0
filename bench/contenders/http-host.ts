import type { Tally } from '../workload.ts';
import { openOffice } from './office.ts';

// The server that liuzhuan-http.ts calls. It answers each message from its parent with its processor time.

const { host, secret, close } = await openOffice(process.argv[2] ?? '');
process.on('message', async (done: Tally | 'drain') => {
  await (done === 'drain' ? host.engine.idle() : close(done));
  process.send?.(process.cpuUsage());
});
process.once('disconnect', () => host.close());
process.send?.({ url: (await host.serveHttp({ port: 0 })).url, secret });
