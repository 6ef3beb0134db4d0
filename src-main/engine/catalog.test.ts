import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { InputError } from '../core/input/error.ts';
import { Engine } from './engine.ts';
import { BY, DEADLINE_FLOW, flowText, openOffice, pass, START } from './office.testing.ts';

it('publishes a new version only for a change, and leaves instances on theirs', async () => {
  const office = await openOffice({ flows: [DEADLINE_FLOW] });
  const publish = (text) => office.engine.catalog.publish([{ ...DEADLINE_FLOW, text }], BY);
  expect(await publish(`# 注释\n${DEADLINE_FLOW.text}`)).toEqual([{ key: 'timed', version: 1, changed: false }]);
  const old = await office.begin({ flow: 'timed', to: undefined });
  expect(await publish(DEADLINE_FLOW.text.replace('[secretary]', '[intern]'))).toEqual([
    { key: 'timed', version: 2, changed: true },
  ]);
  await office.restart();
  const recent = await office.begin({ flow: 'timed', to: undefined });
  await office.advance(60);
  expect([office.todo(old), office.todo(recent)]).toEqual([['secretary@rescue'], ['intern@rescue']]);
});

it('publishes all the files or none', async () => {
  const office = await openOffice();
  const publishing = office.engine.catalog.publish([DEADLINE_FLOW, flowText('bad', 'statusses: []')], BY);
  await expect(publishing).rejects.toThrow(/bad\.flow\.yaml:3: .*statusses/);
  expect(office.engine.catalog.flow('timed')).toBeUndefined();
  expect(office.sql("select key from T_Flow where key = 'timed'")).toEqual([]);
});

it('refuses an unsound directory, and loses no change made at the same time', async () => {
  const { engine } = await openOffice();
  const before = engine.catalog.directory.people.length;
  const add = (id) =>
    engine.catalog.changeDirectory((data) => ({ ...data, people: [...data.people, { ...data.people[1], id }] }), BY);
  const [, repeated] = await Promise.allSettled([add('a'), add('a'), add('b')]);
  expect(repeated.reason).toBeInstanceOf(InputError);
  expect(engine.catalog.directory.people).toHaveLength(before + 2);
});

it('keeps changed settings, but not bad ones, the sample flag, or a move away from files', async () => {
  const office = await openOffice();
  const change = (changes) => office.engine.catalog.changeSettings((now) => ({ ...now, ...changes }), BY);
  const zones = (changes) => change({ zones: { ...office.engine.catalog.settings.zones, ...changes } });
  await change({ timeZone: 'Europe/Paris', sample: true });
  await expect(change({ timeZone: 'Mars' })).rejects.toThrow(/timeZone: not a time zone/);
  await expect(zones({ archive: 'temp' })).rejects.toThrow(/a folder of its own/);
  await zones({ working: '临时区' });
  await office.begin({ attachments: [await office.attach('a.txt')] });
  await office.expectSound();
  await expect(zones({ working: 'Temp' })).rejects.toMatchObject({ code: 'zone-in-use' });
  await office.restart();
  expect(office.engine.catalog.settings).toMatchObject({
    timeZone: 'Europe/Paris',
    sample: false,
    zones: { working: '临时区' },
  });
});

it('keeps only the hash of a token, until it is revoked', async () => {
  const office = await openOffice();
  const { secret, id } = await office.engine.tokens.create({ role: 'service', name: 'erp' }, BY);
  await office.restart(() => expect(readFileSync(join(office.dir, 'liuzhuan.db')).includes(secret)).toBe(false));
  expect(office.engine.tokens.find(secret)).toMatchObject({ role: 'service', name: 'erp' });
  expect(await office.engine.tokens.revoke(id, BY)).toBe(true);
  expect(office.engine.tokens.find(secret)).toBeUndefined();
  await office.restart();
  expect(office.engine.tokens.list()).toEqual([]);
});

it('runs nothing while dormant', async () => {
  const office = await openOffice();
  const instance = await office.begin();
  await office.submit(pass(instance), { respondAsync: true });
  await office.engine.close();
  office.engine = await Engine.open(office.dir, { dormant: true });
  await office.engine.catalog.publish([DEADLINE_FLOW], BY);
  await expect(office.submit(START)).rejects.toThrow(/not running/);
  await office.engine.idle();
  expect(office.todo(instance)).toEqual(['finHead@first']);
});
