import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { sql } from 'kysely';
import { BusinessClient, STATES } from 'liuzhuan/client';

const { LIUZHUAN_URL = 'http://127.0.0.1:8420', LIUZHUAN_TOKEN, DATA = '.', PORT = 8430 } = process.env;
const { TIMEOUT = 10_000, CRASH_AT } = process.env;
const matter = 'TAX01';

if (!LIUZHUAN_TOKEN) {
  console.error('Set LIUZHUAN_TOKEN to a token from: liuzhuan token create --role service --name tax');
  process.exit(2);
}

let unanswered = 0;
const client = await BusinessClient.open({
  url: LIUZHUAN_URL,
  token: LIUZHUAN_TOKEN,
  database: join(DATA, 'tax.db'),
  logs: join(DATA, 'logs'),
  timeout: Number(TIMEOUT),
  onLogged({ id, state, attempt }) {
    console.log(`Logged ${id} in state ${state}`);
    if (state === STATES.unknown && attempt === 0 && ++unanswered === Number(CRASH_AT))
      process.kill(process.pid, 'SIGKILL');
  },
});
const { db } = client;
await sql`pragma journal_mode = wal`.execute(db);
await sql`create table if not exists filing (number text primary key, taxpayer text, amount text)`.execute(db);
await sql`create table if not exists demand (instance text, assessor text)`.execute(db);

/** What opening a task does. Only a task with no record gets its business work; a failed one repeats the engine call. */
async function handle(lookup, asUsual) {
  const found = await client.check(lookup);
  if (!found) return asUsual();
  return found.status === 'failed' ? client.redo(found.record.id) : found;
}

/** Commits its own work, then calls the engine. */
const file = ({ number, taxpayer, amount }) =>
  handle({ matter, businessKey: number }, async () => {
    // A crash just after this commit leaves no record, so this work has to notice a repeat by itself.
    await sql`insert or ignore into filing values (${number}, ${taxpayer}, ${amount})`.execute(db);
    return client.send({
      ...{ id: `file-${number}`, actor: 'counter', action: 'start', flow: 'tax', disposal: 'submit' },
      ...{ title: `${taxpayer} 纳税申报`, businessKey: number, fields: { taxpayer, amount }, business: { matter } },
    });
  });

/** Hands its work to the client, which commits it with the record. Nothing else stops a second demand for payment. */
const assess = ({ instance, item }) =>
  handle({ instance, item }, () =>
    client.send(
      {
        id: `assess-${item}`,
        actor: 'assessor',
        action: 'send',
        instance,
        item,
        disposal: 'approve',
        business: { matter },
      },
      (transaction) => transaction.insertInto('demand').values({ instance, assessor: 'assessor' }).execute(),
    ),
  );

const ROUTES = new Map([
  ['POST /filings', { run: file, keys: ['number', 'taxpayer', 'amount'] }],
  ['POST /assessments', { run: assess, keys: ['instance', 'item'] }],
]);

async function answer(request) {
  const route = ROUTES.get(`${request.method} ${request.url}`);
  if (!route) return [404, { message: `The routes are ${[...ROUTES.keys()].join(' and ')}.` }];
  const tasks = await json(request).catch(() => undefined);
  if (!Array.isArray(tasks) || !tasks.every((task) => route.keys.every((key) => typeof task?.[key] === 'string'))) {
    return [400, { message: `Send a JSON list of objects with the strings ${route.keys.join(', ')}.` }];
  }
  const outcomes = await Promise.all(tasks.map(route.run));
  return [200, outcomes.map(({ status, record: { instance, message } }) => ({ status, instance, message }))];
}

const server = createServer(async (request, response) => {
  const [status, body] = await answer(request).catch(({ message }) => [500, { message }]);
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
});
server.listen(Number(PORT), '127.0.0.1', () => console.log(`Listening on http://127.0.0.1:${server.address().port}`));
