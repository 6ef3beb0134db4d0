import { MessageChannel, receiveMessageOnPort, Worker, workerData } from 'node:worker_threads';
import { sql } from 'kysely';
import { parseAddress, passwordFor } from '../dialects/address.ts';
import { connect } from '../dialects/servers.ts';
import { TABLES } from '../migrations/001-tables.ts';

const NAMES = new Set(Object.values(TABLES).flatMap(({ columns }) => Object.keys(columns)));
NAMES.delete('from');

/** Tests write SQL as SQLite takes it, with names unquoted. */
const quoted = (text, prefix) =>
  text.replace(/'[^']*'|"[^"]*"|\w+/g, (word) => {
    if (word.startsWith("'")) return prefix + word;
    return NAMES.has(word) || /^[TV]_|^read$/.test(word) ? `"${word}"` : word;
  });

if (workerData?.rawSql) {
  const { port, done } = workerData;
  port.on('message', async ({ url, text }) => {
    const { writer } = await connect(url);
    const statement = sql.raw(quoted(text, url.startsWith('sqlserver') ? 'N' : ''));
    const reply = await statement.execute(writer).catch(({ message }) => ({ message }));
    await writer.destroy();
    port.postMessage(reply);
    Atomics.store(done, 0, 1);
    Atomics.notify(done, 0);
  });
}

let channel;

/** Runs SQL on a database server, and waits for it as better-sqlite3 does. */
export function sqlOnServer(url, text) {
  if (!channel) {
    const { port1, port2 } = new MessageChannel();
    channel = { port: port1, done: new Int32Array(new SharedArrayBuffer(4)) };
    const given = { rawSql: true, port: port2, done: channel.done };
    new Worker(new URL(import.meta.url), { workerData: given, transferList: [port2] }).unref();
  }
  Atomics.store(channel.done, 0, 0);
  const address = Object.assign(new URL(url), { password: encodeURIComponent(passwordFor(parseAddress(url))) });
  channel.port.postMessage({ url: address.href, text });
  if (Atomics.wait(channel.done, 0, 0, 50_000) === 'timed-out') throw new Error(`No answer to: ${text}`);
  const { rows, message } = receiveMessageOnPort(channel.port).message;
  if (message) throw new Error(message);
  return rows;
}
