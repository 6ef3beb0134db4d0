import { once } from 'node:events';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { BY, CALLING_FLOW, openOffice, pass } from './office.testing.ts';

const calling = { flow: 'lookup', to: undefined };
const untilClosed = async (_, { signal }) => {
  await once(signal, 'abort');
  throw signal.reason;
};

it('retries a failed call with the same key, and applies its answer', async () => {
  const office = await openOffice({ flows: [CALLING_FLOW] });
  const call = vi.fn().mockRejectedValueOnce(new Error('502 Bad Gateway')).mockResolvedValue({ score: 7 });
  office.engine.handle({ call });
  const instance = await office.begin(calling);
  await office.expectSound();
  expect(await office.queue()).toMatchObject([
    { kind: 'call', state: 'retrying', errors: [{ error: '502 Bad Gateway' }] },
  ]);
  await office.apply({ actor: 'root', action: 'amend', instance, title: '未被挡住' });
  await office.advance(5);
  expect(call.mock.calls[1][1].key).toBe(call.mock.calls[0][1].key);
  expect(await office.engine.document(instance, { person: 'chief' })).toMatchObject({
    fields: { score: 7 },
    todo: [{ person: 'chief' }],
  });
  await office.expectSound();
});

it('drops a call whose visit is gone', async () => {
  const office = await openOffice({ flows: [CALLING_FLOW] });
  await office.apply({ actor: 'root', action: 'void', instance: await office.begin(calling) });
  const call = vi.fn();
  office.engine.handle({ call });
  await office.expectSound();
  expect(call).not.toHaveBeenCalled();
  expect(await office.queue()).toEqual([]);
});

it('calls again when an admin retries a refused answer', async () => {
  const office = await openOffice({ flows: [CALLING_FLOW] });
  office.engine.handle({ call: vi.fn().mockResolvedValueOnce({ score: 'high' }).mockResolvedValue({ score: 9 }) });
  const instance = await office.begin(calling);
  await office.expectSound();
  const [{ id, refusal }] = await office.queue({ state: 'refused' });
  expect(refusal.code).toBe('invalid-fields');
  await office.engine.queues.retry([id], BY);
  await office.expectSound();
  expect(office.todo(instance)).toEqual(['chief@check']);
});

it('lets no slow call hold up other effects, and counts no attempt for closing on it', async () => {
  const office = await openOffice({ flows: [CALLING_FLOW] });
  const textMessage = vi.fn();
  office.engine.handle({
    call: async (effect, delivery) => (effect.name === 'slow' ? untilClosed(effect, delivery) : {}),
    textMessage,
  });
  await Promise.all(Array.from({ length: 30 }, () => office.begin({ ...calling, disposal: 'slowly' })));
  const instance = await office.begin({ ...calling, attachments: [await office.attach('a.txt')] });
  await expect.poll(() => office.todo(instance), { timeout: 30_000 }).toEqual(['chief@check']);
  await office.apply({ actor: 'clerk', action: 'urge', instance });
  await expect.poll(() => office.queue({ instance }), { timeout: 30_000 }).toEqual([]);
  expect(textMessage.mock.calls).toMatchObject([[{ people: ['chief'] }, {}]]);
  await office.restart();
  expect(await office.queue()).toMatchObject(Array(30).fill({ kind: 'call', state: 'waiting', attempts: 0 }));
  expect((await office.engine.statistics()).outbox.depth).toBe(30);
});

it("keeps an instance's file effects in order behind a dead one, and heals when it is retried", async () => {
  const office = await openOffice();
  const obstacle = join(office.dir, 'Temp', '1');
  writeFileSync(obstacle, '');
  const instance = await office.begin({
    disposal: undefined,
    to: undefined,
    attachments: [await office.attach('正文.txt', '初稿')],
  });
  const [{ id: replaces }] = (await office.engine.document(instance, { person: 'clerk' })).attachments;
  const final = { ...(await office.attach('正文.txt', '定稿')), replaces };
  await office.apply({
    actor: 'clerk',
    action: 'send',
    instance,
    disposal: 'submit',
    to: ['finHead'],
    attachments: [final],
  });
  await office.apply(pass(instance));
  await office.advance(30);
  await office.restart();
  rmSync(obstacle);
  await office.expectSound();
  const entries = await office.queue({ outbox: true });
  expect(entries.map(({ state }) => state)).toEqual(['dead', 'waiting', 'waiting']);
  expect(await office.engine.queues.discard([entries[0].id], BY)).toEqual({ done: 0, kept: 1 });

  await office.engine.queues.retry([entries[0].id], BY);
  await office.expectSound();
  expect(await office.queue()).toEqual([]);
  expect(readFileSync(join(office.dir, 'Temp/1/11/202703', instance, '正文.txt'), 'utf8')).toBe('定稿');
});
