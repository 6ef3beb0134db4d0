import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { wordsOf } from './words.ts';

async function knockOnClosedPort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  await once(connect(port, '127.0.0.1'), 'connect');
}

test.each([
  ['连接被拒绝，服务可能没有启动，或端口有误', knockOnClosedPort],
  ['文件、文件夹或共享不存在', () => readFile(join(import.meta.dirname, 'absent'))],
  ['该位置被其他文件或文件夹占用', () => readFile(import.meta.dirname)],
  ['缺少所需的表或列', async () => new Database(':memory:').exec('select * from BIZ_WF')],
  [
    '文件已损坏，或不是数据库',
    async () => new Database(import.meta.filename, { readonly: true }).pragma('schema_version'),
  ],
])('a failure of the system is led by %s', async (cause, fail) => {
  const error = await fail().catch((thrown) => thrown);
  expect(wordsOf(error)).toEqual({ en: error.message, zh: `${cause}（${error.message}）` });
});

test('no cause is made up for an error that is not known', () => {
  expect(wordsOf(new Error('out of cheese'))).toEqual({ en: 'out of cheese', zh: 'out of cheese' });
});
