import { expect, test } from 'vitest';
import { listen, newOffice } from './office.testing.ts';

const body = '{ "to": ["{mobile}"], "content": "【公司】{name}：{text}", "priority": 1 }';

async function urge(office, more = {}) {
  const instance = await office.start({ disposal: 'skip', ...more });
  expect(await office.submit({ action: 'urge', instance })).toMatchObject({ result: 'applied' });
}

async function officeTexting(respond = (response) => response.end('OK')) {
  const office = await newOffice();
  const server = await listen(respond);
  await office.extensions.setGateway({ ...server.target, body }, {});
  return { ...office, ...server };
}

test('urging texts each holder who has a number, and a title stays text', async () => {
  const office = await officeTexting();
  const title = '", "to": ["110"], "x": "{mobile} $& \\';
  await urge(office, { title });
  expect(await office.queue()).toEqual([]);
  expect(office.requests.map((request) => request.body)).toEqual([
    { to: ['13800000001'], content: `【公司】波：安催您尽快办理《${title}》。`, priority: 1 },
    { to: ['13800000002'], content: `【公司】蔡：安催您尽快办理《${title}》。`, priority: 1 },
  ]);
});

test("a secret document's title is not texted", async () => {
  const office = await officeTexting();
  await urge(office, { secrecy: 2 });
  await office.engine.idle();
  expect(office.requests[0].body.content).toBe('【公司】波：安催您尽快办理一份待办文件。');
});

test('one failed text holds up no other, and only it is sent again, under the same key', async () => {
  const statuses = [500, 200, 200];
  const office = await officeTexting((response) => response.writeHead(statuses.shift()).end());
  await urge(office);
  expect(await office.queue()).toMatchObject([{ errors: ['The text to 波 failed: the gateway answered 500'] }]);
  await office.wait(5);
  expect(await office.queue()).toEqual([]);
  expect(office.requests.map((request) => request.body.to[0].at(-1))).toEqual(['1', '2', '1']);
  const [first, second, again] = office.requests.map(({ headers }) => headers['idempotency-key']);
  expect([again === first, second === first]).toEqual([true, false]);
});

test('with no gateway, nothing is sent or left waiting', async () => {
  const office = await officeTexting();
  await office.extensions.setGateway(null, {});
  await urge(office);
  expect(await office.queue()).toEqual([]);
  expect(office.requests).toEqual([]);
});

test.each([
  ['{ "to": {mobile} }', 'not JSON'],
  ['{ "to": "{mobile}", "content": "{txt}" }', '{txt} is not one of'],
  ['{ "content": "{text}" }', 'needs {mobile}'],
])('the template %s is refused', async (template, cause) => {
  const office = await officeTexting();
  await expect(office.extensions.setGateway({ ...office.target, body: template }, {})).rejects.toThrow(cause);
  expect((await office.extensions.list()).gateway.body).toBe(body);
});
