import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { createORPCClient } from '@orpc/client';
import { RPCLink } from '@orpc/client/fetch';
import type { Client } from '../../src-main/api/router.ts';

// The client that moves the file for ../files.ts. In a process of its own, it cannot delay the one that times commands.

const MEGABYTE = 1024 * 1024;

const [url, token, megabytes] = process.argv.slice(2);
const size = Number(megabytes) * MEGABYTE;
const headers = { authorization: `Bearer ${token}` };
const client: Client = createORPCClient(new RPCLink({ url: `${url}/rpc`, headers }));

export interface Order {
  way: keyof typeof ways;
  /** To download. Without it, a new file is uploaded. */
  file?: { instance: string; content: string };
}

async function uploadForm(): Promise<string> {
  const type = { 'content-type': 'multipart/form-data; boundary=liuzhuan-bench' };
  const sending = request(`${url}/api/v1/files`, { method: 'POST', headers: { ...headers, ...type } });
  const body = [
    '--liuzhuan-bench\r\ncontent-disposition: form-data; name="file"; filename="large"\r\n\r\n',
    ...Array<Buffer>(size / MEGABYTE).fill(randomBytes(MEGABYTE)),
    '\r\n--liuzhuan-bench--\r\n',
  ];
  const [[response]] = await Promise.all([once(sending, 'response'), pipeline(body, sending)]);
  return ((await json(response)) as { content: string }).content;
}

async function uploadParts(): Promise<string> {
  const file = new File([randomBytes(MEGABYTE)], 'part');
  for (let offset = 0, upload: string | undefined; ; offset += MEGABYTE) {
    const answer = await client.files.uploadPart({ file, upload, offset, size });
    if (answer.stored) return answer.stored.content;
    upload = answer.upload;
  }
}

async function* downloadWhole(instance: string, content: string) {
  const asking = request(`${url}/api/v1/instances/${instance}/files/${content}`, { headers }).end();
  yield* (await once(asking, 'response'))[0];
}

async function* downloadParts(instance: string, content: string) {
  for (let offset = 0; offset < size; offset += MEGABYTE) {
    yield (await client.files.download({ instance, content, offset, length: MEGABYTE })).bytes();
  }
}

const ways = {
  whole: { upload: uploadForm, download: downloadWhole },
  'in parts': { upload: uploadParts, download: downloadParts },
};

/** Gives the hash of what was moved. */
async function transfer({ way, file }: Order): Promise<string> {
  if (!file) return ways[way].upload();
  const hash = createHash('sha256');
  for await (const chunk of ways[way].download(file.instance, file.content)) hash.update(chunk);
  return hash.digest('hex');
}

process.on('message', async (order: Order) => process.send?.(await transfer(order)));
process.send?.('ready');
