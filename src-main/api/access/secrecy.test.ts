import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { ACTIONS } from '../../core/command.ts';
import { failureOf, openOffice } from '../office.testing.ts';
import { router } from '../router.ts';

const SECRET = 'NIGHTJAR';
const HIDDEN = 'KESTREL';
const STREAMS = ['changes.watch', 'queues.watch'];

const PLAN = `format: liuzhuan.flow/1
key: plan
fields:
  - { key: body, type: text }
  - { key: bid, type: text }
statuses:
  - { key: draft, kind: start }
  - { key: review, handlers: { role: head }, hide: [bid], number: 密 }
  - { key: ask, kind: auto, call: { name: outside, send: [body] } }
  - { key: done, kind: end }
disposals:
  - { key: submit, from: draft, to: review, limits: [department] }
  - { key: consult, from: review, to: ask }
  - { key: approve, from: review, to: done }
  - { key: asked, from: ask, to: done }
`;

/** Secret documents that are running, ended, failing, captured and stuck, with files, mail and a refused command. */
async function plant() {
  const office = await openOffice();
  const { host, window, service, act, changePerson } = office;
  await host.engine.catalog.publish([{ name: 'plan', text: PLAN }], {});
  await window.workspace.update({ admins: ['cashier', 'root'], designers: ['lawyer'] });
  await changePerson('finHead', { mobile: '13800000000' });
  const { content } = await service.files.upload({ file: new File([SECRET], 'a.txt') });
  const heading = { flow: 'plan', disposal: 'submit', secrecy: 2, title: SECRET, opinion: SECRET };
  const said = { ...heading, fields: { body: SECRET, bid: HIDDEN }, attachments: [{ name: `${SECRET}.txt`, content }] };
  const ids = [];
  for (const n of [0, 1, 2, 3])
    ids.push((await act('clerk', 'start', { ...said, businessKey: `${SECRET}-${n}` })).instance);
  const [running, ended, failing, captured] = ids;
  await act('finHead', 'send', { instance: ended, disposal: 'approve', opinion: SECRET });
  await act('finHead', 'send', { instance: failing, disposal: 'consult' });
  const doomed = { id: 'again', actor: 'clerk', action: 'start', ...said, businessKey: `${SECRET}-0` };
  await office.call('POST', '/commands', doomed, { prefer: 'respond-async' });
  await host.engine.idle();
  await window.workspace.update({ mode: 'test' });
  await act('finHead', 'send', { instance: captured, disposal: 'consult' });
  await act('clerk', 'urge', { instance: running, opinion: SECRET });
  await act('finHead', 'circulate', { instance: running, to: ['chief'], opinion: SECRET });
  const edit = { id: 'edit', action: 'edit', instance: running, fields: { body: `${SECRET}!` } };
  await window.repairs.apply({ repairs: [edit], reason: SECRET });
  for (const person of ['clerk', 'chief']) await changePerson(person, { clearance: 0 });
  await host.engine.idle();

  const places = [];
  async function walk(zone, path) {
    places.push({ zone, path });
    const { entries = [] } = await window.zones.list({ zone, path }).catch(() => ({}));
    for (const entry of entries) await walk(zone, entry.path);
  }
  for (const zone of ['working', 'backup', 'archive', 'mail']) await walk(zone, '');
  const entries = (await host.engine.db.selectFrom('T_Queue').select('id').execute()).map(({ id }) => id);
  return { ...office, ids, content, places, entries };
}

const shapeOf = (schema) => (schema?.def.innerType ? shapeOf(schema.def.innerType) : (schema?.shape ?? {}));
const routes = Object.entries(router).flatMap(([group, members]) =>
  Object.entries(members).map(([name, { '~orpc': about }]) => ({ name: `${group}.${name}`, ...about })),
);

/** Every route that reads, with every combination of what it requires; then the others that answer about a document. */
function callsOf({ ids, content, places, entries }, person) {
  const values = {
    id: [...ids, 'again'],
    instance: ids,
    content: [content],
    person: [...new Set([person, 'clerk', 'chief', 'cashier'])],
    key: ['plan'],
    queue: ['waiting', 'error', 'dead', 'refused'],
    zone: ['working', 'backup', 'archive', 'mail'],
    format: ['csv'],
    span: ['hour', 'day'],
  };
  const calls = [];
  for (const { name, route, inputSchema } of routes) {
    if (route.method !== 'GET' || STREAMS.includes(name)) continue;
    const shape = shapeOf(inputSchema);
    let inputs = [{}];
    for (const [key, schema] of Object.entries(shape)) {
      if (schema.safeParse(undefined).success) continue;
      expect(values, `${name} requires "${key}"`).toHaveProperty(key);
      inputs = inputs.flatMap((input) => values[key].map((value) => ({ ...input, [key]: value })));
    }
    const variants = { search: [SECRET], value: [SECRET], as: ['root'] };
    for (const [key, [value]] of Object.entries(variants))
      if (key in shape) inputs.push(...inputs.map((input) => ({ ...input, [key]: value })));
    for (const input of 'path' in shape ? places : inputs) calls.push([name, inputSchema && input]);
  }
  const each = (name, inputOf) => ids.map((id) => [name, inputOf(id)]);
  const repairs = ids.flatMap((instance) =>
    ['edit', 'resend', 'suspend', 'reopen', 'migrate'].map((action) => ({ instance, action })),
  );
  return [
    ...calls,
    ...each('instances.offers', (id) => ({ id, actor: person })),
    ...each('sandbox.copy', (id) => ({ id })),
    ...ACTIONS.map((action) => ['commands.preview', { actor: person, action, instance: ids[0] }]),
    ...each('commands.submit', (instance) => ({
      id: randomUUID(),
      actor: person,
      action: 'send',
      instance,
      disposal: 'none',
    })),
    ...[{}, { value: SECRET }].map((filter) => ['operations.export', { format: 'csv', flow: 'plan', ...filter }]),
    ['repairs.preview', { repairs }],
    ['repairs.previewRetry', { entries }],
    ['directory.impact', { removePeople: ['finHead'] }],
    ['workspace.verify'],
  ];
}

/** The routes whose answer has the word, or finds a document by it. */
async function tellers(office, person, word) {
  const client = await office.signIn(person);
  const found = new Set();
  for (const [name, input] of callsOf(office, person)) {
    const [group, member] = name.split('.');
    const answer = await client[group][member](input).catch((error) => {
      expect(error.code, `${name}: ${error.message}`).not.toMatch(/internal|invalid-input/);
      // "Not found" repeats the path that was asked for.
      return input?.path && error.code === 'not-found' ? undefined : error.data;
    });
    const text = answer instanceof File ? answer.name + (await answer.text()) : (JSON.stringify(answer) ?? '');
    const sought = input?.search === word || input?.value === word;
    if (text.includes(word) || (sought && office.ids.some((id) => text.includes(id)))) found.add(name);
  }
  return [...found];
}

test('a secret is in no answer to anyone who may not read it', { timeout: 300_000 }, async () => {
  const office = await plant();
  expect(await tellers(office, 'root', SECRET)).toEqual(
    expect.arrayContaining(
      `instances.get instances.list files.download operations.search operations.export
      operations.stuck operations.audit queues.list captures.list zones.list zones.search zones.read zones.readText
      numbers.register sandbox.copy repairs.preview`.split(/\s+/),
    ),
  );
  const leaks = {
    'an admin without the clearance': await tellers(office, 'cashier', SECRET),
    'a cleared designer who took no part': await tellers(office, 'lawyer', SECRET),
    'the starter, no longer cleared': await tellers(office, 'clerk', SECRET),
    'a reader, no longer cleared': await tellers(office, 'chief', SECRET),
    'a holder from whom a field is hidden': await tellers(office, 'finHead', HIDDEN),
  };
  expect(Object.entries(leaks).flatMap(([who, names]) => names.map((name) => `${name} to ${who}`))).toEqual([]);

  const [admin, outsider] = [await office.signIn('cashier'), await office.signIn('lawyer')];
  expect(await admin.instances.get({ id: office.ids[0] })).toMatchObject({
    access: 'outline',
    todo: [{ person: 'finHead' }],
  });
  const file = office.places.find(({ path }) => path.includes(SECRET));
  const guesses = [file, { ...file, path: file.path.replace(SECRET, 'other') }];
  expect(await Promise.all(guesses.map((place) => failureOf(admin.zones.read(place))))).toEqual([
    'forbidden',
    'forbidden',
  ]);
  expect((await outsider.instances.list({})).items).toEqual([]);
});
