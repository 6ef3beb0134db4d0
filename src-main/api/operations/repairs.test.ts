import { describe, expect, test } from 'vitest';
import { failureOf } from '../office.testing.ts';
import { openConsole } from './console.testing.ts';
import { errand } from './stuck.testing.ts';

describe('repairs', () => {
  test('are previewed without effect, need a reason, and are logged and audited', async () => {
    const desk = await openConsole();
    const [first, second] = [await desk.start('First'), await desk.start('Second', { to: ['lawHead'] })];
    const repairs = [first, second].map((instance) => ({
      instance,
      action: 'transfer',
      from: 'finHead',
      to: ['chief'],
    }));
    const { previews } = await desk.window.repairs.preview({ repairs });
    expect(previews).toMatchObject([
      {
        title: 'First',
        outcome: { closed: { items: [{ person: 'finHead' }] }, opened: { items: [{ person: 'chief' }] } },
      },
      { title: 'Second', refusal: { code: 'no-seat' } },
    ]);
    expect((await desk.get(first)).revision).toBe(1);
    expect(await failureOf(desk.window.repairs.apply({ repairs: [], reason: ' ' }))).toBe('invalid-input');

    expect(await desk.repair(...repairs)).toEqual(['applied', 'no-seat']);
    expect((await desk.get(first)).log.at(-1)).toMatchObject({ actor: 'root', capacity: 'admin', opinion: '运维处理' });
    await desk.act('root', 'suspend', { instance: second });
    await desk.act('chief', 'send', { instance: first, disposal: 'approve' });
    expect((await desk.window.operations.audit({ search: 'command.' })).items).toMatchObject([
      { action: 'command.suspend', subject: second },
      { action: 'command.transfer', actor: 'root', document: { title: 'First' }, detail: { reason: '运维处理' } },
    ]);
  });

  test('cannot be struck from the audit list', async () => {
    const desk = await openConsole();
    await desk.repair({ instance: await desk.start('Voided'), action: 'void' });
    for (const statement of ['delete from T_Audit', "update T_Audit set actor = 'chief'"])
      expect(() => desk.sql(statement)).toThrow(expect.objectContaining({ code: 'SQLITE_CONSTRAINT_TRIGGER' }));
  });

  test("hand over a leaver's drafts, seats and starter's rights, and nothing else", async () => {
    const desk = await openConsole();
    const draft = await desk.start('Draft', { disposal: undefined, to: undefined });
    const sent = await desk.start('Sent');
    const held = await desk.start('Held', { actor: 'lawyer' });
    await desk.start('Unrelated', { actor: 'lawyer' });
    await desk.act('finHead', 'transfer', { instance: held, to: ['clerk'] });
    await desk.deactivate('clerk');
    const { instances } = await desk.window.operations.holdings({ person: 'clerk' });
    expect(instances).toEqual([draft, sent, held]);
    await desk.repair(
      ...instances.map((instance) => ({ instance, action: 'handover', from: 'clerk', to: ['cashier'] })),
    );
    expect((await desk.window.operations.holdings({ person: 'clerk' })).instances).toEqual([]);
    expect(await desk.titles({ holder: 'cashier' })).toEqual(['Held', 'Draft']);
    expect(await desk.titles({ starter: 'cashier' })).toEqual(['Sent', 'Draft']);
    expect((await desk.get(sent)).log[0].who.name).toBe('财务专员');
  });

  test('migrate each instance whole or not at all', async () => {
    const desk = await openConsole();
    const [renamed, kept] = [await desk.start('Renamed'), await desk.start('Kept', { disposal: 'hurry' })];
    await desk.publish(errand('audit'));
    const outdated = async () => (await desk.window.operations.outdated()).items;
    expect(await outdated()).toMatchObject([{ flow: 'errand', version: 1, current: 2, instances: [renamed, kept] }]);
    const migration = (instance, statuses = {}) => ({ instance, action: 'migrate', statuses });
    expect(await desk.repair(migration(renamed), migration(kept))).toEqual(['cannot-migrate', 'applied']);
    expect(await outdated()).toMatchObject([{ instances: [renamed], statuses: [{ status: 'review', count: 1 }] }]);
    expect(await desk.repair(migration(renamed, { review: 'audit' }))).toEqual(['applied']);
    expect(await outdated()).toEqual([]);
  });
});
