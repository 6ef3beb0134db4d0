import { expect, test } from 'vitest';
import { listen, newOffice } from './office.testing.ts';
import { endpointSchema, MOST_ANSWER_BYTES } from './schema.ts';

const ANSWER = JSON.stringify({ fields: { remaining: 87.5 } });

async function officeCalling(respond, more = {}) {
  const office = await newOffice();
  const server = await listen(respond);
  const endpoint = { name: 'budget', ...server.target, ...more };
  await office.extensions.saveEndpoint(endpoint, {});
  return { ...office, ...server, endpoint };
}

test('an endpoint gets only the declared fields, and its answer sets fields and moves the document', async () => {
  const office = await officeCalling((response) => response.end(ANSWER), { headers: { Authorization: 'Bearer k' } });
  const instance = await office.start();
  expect(await office.fieldsOf(instance)).toMatchObject({ remaining: 87.5 });
  const [{ body, headers }] = office.requests;
  expect(body).toEqual({ name: 'budget', key: headers['idempotency-key'], instance, fields: { total: 12.5 } });
  expect(headers.authorization).toBe('Bearer k');
  expect(await office.submit({ actor: 'bo', action: 'send', instance, disposal: 'agree' })).toMatchObject({
    result: 'applied',
  });
  expect(await office.queue()).toEqual([]);
});

test('an empty answer sets nothing, and is no failure', async () => {
  const office = await officeCalling((response) => response.writeHead(204).end());
  await office.start();
  expect(await office.queue()).toEqual([]);
  expect(office.requests).toHaveLength(1);
});

test('a failure climbs the error queues under one key, and a retried dead letter goes through', async () => {
  let mended = false;
  const office = await officeCalling((response) =>
    mended ? response.end(ANSWER) : response.writeHead(503).end('busy'),
  );
  const instance = await office.start();
  await office.wait(29);
  expect(await office.queue()).toMatchObject([{ state: 'retrying' }]);
  await office.wait(1);
  const [dead] = await office.queue();
  expect(dead).toMatchObject({ state: 'dead', errors: Array(4).fill('The extension "budget" answered 503: busy') });

  mended = true;
  await office.engine.queues.retry([dead.id], {});
  expect(await office.fieldsOf(instance)).toMatchObject({ remaining: 87.5 });
  await office.fieldsOf(await office.start());
  const keys = Object.values(Object.groupBy(office.requests, ({ body }) => body.key));
  expect(keys.map(({ length }) => length)).toEqual([5, 1]);
});

test.each([
  ['a redirect', (response) => response.writeHead(307, { Location: '/elsewhere' }).end(), 'redirects are not followed'],
  ['a dropped connection', (response) => response.destroy(), 'could not be reached'],
  ['too much', (response) => response.end(' '.repeat(MOST_ANSWER_BYTES + 1)), 'more than 2000000 bytes'],
  ['a web page', (response) => response.end('<html>'), 'JSON of the form'],
  ['a misplaced value', (response) => response.end('{"remaining":1}'), 'JSON of the form'],
  ['an undeclared field', (response) => response.end('{"fields":{"total":1}}'), '"total" is not among'],
  ['a wrong type', (response) => response.end('{"fields":{"remaining":"lots"}}'), 'does not fit: '],
])('%s for an answer is a failure, and changes nothing', async (_, respond, cause) => {
  const office = await officeCalling(respond);
  const fields = await office.fieldsOf(await office.start());
  expect([fields.total, fields.remaining ?? null]).toEqual([12.5, null]);
  expect(await office.queue()).toMatchObject([{ state: 'retrying', errors: [expect.stringContaining(cause)] }]);
  expect(office.requests.map(({ path }) => path)).toEqual(['/hook']);
});

test.each([
  ['begins', () => {}],
  ['ends', (response) => response.write('{')],
])('an answer that never %s is given up at the time limit', async (_, respond) => {
  const office = await officeCalling(respond, { timeLimit: 0.3 });
  await office.start();
  expect(await office.queue()).toMatchObject([{ errors: [expect.stringContaining('no answer within 0.3 s')] }]);
});

test('a name that nobody has registered fails until somebody does', async () => {
  const office = await newOffice();
  const instance = await office.start();
  expect(await office.queue()).toMatchObject([{ errors: [expect.stringContaining('"budget" is not registered')] }]);
  const { target } = await listen((response) => response.end(ANSWER));
  await office.extensions.saveEndpoint({ name: 'budget', ...target }, {});
  await office.wait(5);
  expect(await office.fieldsOf(instance)).toMatchObject({ remaining: 87.5 });
});

test('a header is never listed, and is kept only for the same server', async () => {
  const office = await officeCalling((response) => response.end(), { headers: { 'X-Key': 'secret' } });
  const [listed] = (await office.extensions.list()).endpoints;
  expect(listed.headers).toEqual({ 'X-Key': '' });
  const other = await listen((response) => response.end());
  await expect(office.extensions.saveEndpoint({ ...listed, url: other.target.url }, {})).rejects.toThrow('X-Key');
  await office.extensions.saveEndpoint({ ...listed, url: `${listed.url}/v2` }, {});
  await office.fieldsOf(await office.start());
  expect(office.requests).toMatchObject([{ path: '/hook/v2', headers: { 'x-key': 'secret' } }]);
});

test.each([
  { url: 'file:///budget' },
  { url: 'budget.example/hook' },
  { url: 'https://user:password@budget.example/' },
  { headers: { 'X-Key': 'one\r\nTwo: lines' } },
  { headers: { 'Idempotency-Key': 'fixed' } },
  { timeLimit: 301 },
])('an endpoint with %j is not accepted', (fault) => {
  const endpoint = { name: 'budget', url: 'https://budget.example/' };
  expect(endpointSchema.safeParse(endpoint).success).toBe(true);
  expect(endpointSchema.safeParse({ ...endpoint, ...fault }).success).toBe(false);
});
