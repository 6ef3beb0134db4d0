import { expect, test } from 'vitest';
import { failureOf, openOffice } from '../office.testing.ts';

test('a document is shown less its hidden fields, and not at all to a stranger', async () => {
  const { memo, signIn, service } = await openOffice();
  const id = await memo({ fields: { body: '正文', price: '123.45' } });
  const reviewer = await (await signIn('finHead')).instances.get({ id });
  expect(reviewer.fields).toEqual({ body: '正文' });
  expect(JSON.stringify(reviewer)).not.toContain('123.45');
  expect(await service.instances.get({ id, as: 'finHead' })).toEqual(reviewer);
  expect((await service.instances.get({ id })).fields.price).toBeDefined();

  const { instances } = await signIn('lawyer');
  for (const route of ['get', 'related', 'receipts'])
    expect(await failureOf(instances[route]({ id }))).toBe('not-found');
  expect(await failureOf(instances.get({ id, as: 'clerk' }))).toBe('forbidden');
});

test('the sender sees who has signed for a document, and a recipient only their own receipt', async () => {
  const { memo, act, signIn, window } = await openOffice();
  const instance = await memo({ flow: 'outgoing' });
  for (const [actor, disposal] of [
    ['finHead', 'toSign'],
    ['chief', 'approve'],
    ['secretary', 'issue'],
  ]) {
    await act(actor, 'send', { instance, disposal });
  }
  await act('netHead', 'read', { instance });
  const receipts = async (person) =>
    (await (await signIn(person)).instances.receipts({ id: instance })).items.map(
      ({ person, kind, readAt }) => `${person} ${kind} ${readAt ? 'signed' : 'unread'}`,
    );
  expect(await receipts('secretary')).toEqual(['finHead main unread', 'netHead main signed', 'clerk copy unread']);
  expect(await receipts('netHead')).toEqual(['netHead main signed']);

  expect((await window.numbers.register({ series: '某司发' })).items).toMatchObject([{ instance, number: 1 }]);
  expect(await window.numbers.series()).toContainEqual(
    expect.objectContaining({
      key: '某司发',
      configured: false,
      flows: ['outgoing'],
      counters: [expect.objectContaining({ last: 1 })],
    }),
  );
});

const ASK = `format: liuzhuan.flow/1
key: ask
statuses:
  - { key: draft, kind: start }
  - { key: asking, kind: subflow, flow: memo, handlers: { people: [clerk, lawyer] }, order: inTurn }
  - { key: done, kind: end }
disposals:
  - { key: submit, from: draft, to: asking }
  - { key: finish, from: asking, to: done }
`;

test('related documents are named only to those who may open them', async () => {
  const { window, act, signIn, host } = await openOffice();
  await window.flows.publish({ files: [{ name: 'ask', text: ASK }] });
  const { instance: id } = await act('chief', 'start', { flow: 'ask', title: '征询', disposal: 'submit' });
  const children = async () => (await window.instances.related({ id })).items;
  const finish = async (instance, starter, head) => {
    await act(starter, 'send', { instance, disposal: 'submit' });
    await act(head, 'send', { instance, disposal: 'approve' });
    await host.engine.idle();
  };
  const [first] = await children();
  await finish(first.instance, 'clerk', 'finHead');
  await finish((await children())[1].instance, 'lawyer', 'lawHead');
  const child = { relation: 'child', status: 'asking', state: 'completed', title: '征询', visible: true };
  expect(await children()).toMatchObject([
    { ...child, starter: 'clerk' },
    { ...child, starter: 'lawyer' },
  ]);

  const { items } = await (await signIn('finHead')).instances.related({ id: first.instance });
  expect(items).toMatchObject([{ instance: id, relation: 'origin', visible: false, title: null }]);
});
