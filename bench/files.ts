import { fork } from 'node:child_process';
import { createHash, randomBytes, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { createORPCClient } from '@orpc/client';
import { RPCLink } from '@orpc/client/fetch';
import type { Client } from '../src-main/api/router.ts';
import type { Ready } from './files-host.ts';

const MEGABYTE = 1024 * 1024;
const PARTS = 1024;

const dir = await mkdtemp(join(tmpdir(), 'liuzhuan-bench-'));
const host = fork(join(import.meta.dirname, 'files-host.ts'), [dir]);
const [{ url, token, folders }] = (await once(host, 'message')) as [Ready];
const headers = { authorization: `Bearer ${token}` };
const client: Client = createORPCClient(new RPCLink({ url: `${url}/rpc`, headers }));

const start = (attachments?: { name: string; content: string }[]) =>
  client.commands.submit({ id: randomUUID(), actor: 'owner', action: 'start', flow: 'note', title: 'x', attachments });
const percentile = (times: number[], share: number) =>
  Number(times.toSorted((a, b) => a - b)[Math.floor((times.length - 1) * share)]?.toFixed(1));

async function timeOf(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** The engine's greatest resident memory since it was last asked. */
async function peakMegabytes(): Promise<number> {
  host.send('peak');
  return Math.round((await once(host, 'message'))[0] / MEGABYTE);
}

const transfers: Record<string, object> = {};

/** Another client sends one command after another for as long as the work lasts. */
async function beside<T>(name: string, work: () => Promise<T>): Promise<T> {
  await peakMegabytes();
  const [times, began] = [[] as number[], performance.now()];
  let done = false;
  const result = work().finally(() => {
    done = true;
  });
  for (; !done; await sleep(10)) times.push(await timeOf(() => start()));
  transfers[name] = {
    seconds: Number(((performance.now() - began) / 1000).toFixed(1)),
    'peak MB': await peakMegabytes(),
    'command p50 ms': percentile(times, 0.5),
    'command p99 ms': percentile(times, 0.99),
  };
  return result;
}

async function uploadForm(): Promise<string> {
  const type = { 'content-type': 'multipart/form-data; boundary=liuzhuan-bench' };
  const sending = request(`${url}/api/v1/files`, { method: 'POST', headers: { ...headers, ...type } });
  const body = [
    '--liuzhuan-bench\r\ncontent-disposition: form-data; name="file"; filename="large"\r\n\r\n',
    ...Array<Buffer>(PARTS).fill(randomBytes(MEGABYTE)),
    '\r\n--liuzhuan-bench--\r\n',
  ];
  const [[response]] = await Promise.all([once(sending, 'response'), pipeline(body, sending)]);
  return ((await json(response)) as { content: string }).content;
}

async function uploadParts(): Promise<string> {
  const file = new File([randomBytes(MEGABYTE)], 'part');
  for (let offset = 0, upload: string | undefined; ; offset += MEGABYTE) {
    const answer = await client.files.uploadPart({ file, upload, offset, size: PARTS * MEGABYTE });
    if (answer.stored) return answer.stored.content;
    upload = answer.upload;
  }
}

async function* downloadWhole(instance: string, content: string) {
  const asking = request(`${url}/api/v1/instances/${instance}/files/${content}`, { headers }).end();
  yield* (await once(asking, 'response'))[0];
}

async function* downloadParts(instance: string, content: string) {
  for (let offset = 0; offset < PARTS * MEGABYTE; offset += MEGABYTE) {
    yield (await client.files.download({ instance, content, offset, length: MEGABYTE })).bytes();
  }
}

try {
  await beside('warm-up', () => sleep(3_000));
  await beside('no transfer', () => sleep(3_000));
  for (const [way, upload, download] of [
    ['whole', uploadForm, downloadWhole],
    ['in parts', uploadParts, downloadParts],
  ] as const) {
    const content = await beside(`1 GB in, ${way}`, upload);
    const answer = await start([{ name: 'large', content }]);
    const hash = createHash('sha256');
    await beside(`1 GB out, ${way}`, async () => {
      for await (const chunk of download('instance' in answer ? answer.instance : '', content)) hash.update(chunk);
    });
    if (hash.digest('hex') !== content) throw new Error('Other bytes came back.');
  }
  console.table(transfers);

  const listings: Record<string, object> = {};
  for (const { size, zone, path, last } of folders) {
    const median = async (read: () => Promise<unknown>) => {
      const times: number[] = [];
      while (times.length < 21) times.push(await timeOf(read));
      return percentile(times, 0.5);
    };
    listings[`${size} instances`] = {
      'first page ms': await median(() => client.zones.list({ zone, path })),
      'last page ms': await median(() => client.zones.list({ zone, path, cursor: last })),
      'search with no match ms': await median(() => client.zones.search({ zone, search: 'absent' })),
    };
  }
  console.table(listings);
} finally {
  host.disconnect();
  await once(host, 'exit');
  await rm(dir, { recursive: true, force: true });
}
