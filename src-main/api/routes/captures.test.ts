import { expect, test } from 'vitest';
import { listen } from '../../engine/extensions/office.testing.ts';
import { failureOf, openOffice } from '../office.testing.ts';

const STOCK = `format: liuzhuan.flow/1
key: stock
fields:
  - { key: count, type: number }
statuses:
  - { key: draft, kind: start }
  - { key: look, kind: auto, call: { name: warehouse, receive: [count] } }
  - { key: done, kind: end }
disposals:
  - { key: submit, from: draft, to: look }
  - { key: looked, from: look, to: done }
`;

test('a test workspace captures calls and messages, and a captured call can be answered', async () => {
  const { requests, target } = await listen((response) => response.end());
  const { window, host, act, memo, changePerson } = await openOffice();
  await host.engine.catalog.publish([{ name: 'stock', text: STOCK }], {});
  await window.extensions.saveEndpoint({ name: 'warehouse', ...target });
  await window.workspace.update({ mode: 'test' });
  await changePerson('finHead', { mobile: '13800000000' });
  const start = async () => (await act('clerk', 'start', { flow: 'stock', disposal: 'submit' })).instance;

  const id = await start();
  await act('clerk', 'urge', { instance: await memo() });
  await host.engine.idle();
  const { items } = await window.captures.list();
  const call = items.find(({ kind }) => kind === 'call');
  expect(call).toMatchObject({ instance: id, waiting: true, effect: { name: 'warehouse' } });
  expect(items.length).toBeGreaterThan(1);
  expect((await window.workspace.verify()).problems).toEqual([]);

  expect(await failureOf(window.captures.answer({ id: call.id, fields: { count: 'many' } }))).toBe('invalid-fields');
  await window.captures.answer({ id: call.id, fields: { count: 7 } });
  expect(await window.instances.get({ id })).toMatchObject({ state: 'completed', fields: { count: 7 } });
  expect((await window.workspace.verify()).problems).toEqual([]);
  expect(requests).toEqual([]);

  await window.workspace.update({ mode: 'production' });
  await start();
  await host.engine.idle();
  expect(requests).toHaveLength(1);
});
