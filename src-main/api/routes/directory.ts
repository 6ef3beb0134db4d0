import { z } from 'zod';
import { checkDirectory } from '../../core/directory/check.ts';
import { type DirectoryData, personSchema, proxySchema, unitSchema } from '../../core/directory/schema.ts';
import { InputError } from '../../core/input/error.ts';
import { idSchema } from '../../core/names.ts';
import { shutOutLeavers } from '../access/accounts.ts';
import { byOf, type Call, type Caller } from '../access/caller.ts';
import { admin, anyone, participant, requireActor } from '../access/rules.ts';
import { failure, notFound, problemsError } from '../errors.ts';
import { byId } from '../inputs.ts';
import { impactOf } from '../operations/impact.ts';
import type { Services } from '../services.ts';
import { upsert } from '../upsert.ts';
import { staffList } from './staff-list.ts';

const create = z.boolean().optional().describe('Refuse an id that is taken');
const editsSchema = z.strictObject({
  people: z.array(personSchema).default([]),
  units: z.array(unitSchema).default([]),
});

const edited = (data: DirectoryData, { people, units }: z.infer<typeof editsSchema>): DirectoryData => ({
  ...data,
  people: upsert(data.people, people, 'id'),
  units: upsert(data.units, units, 'id'),
});

const proxiesWithout = (proxies: DirectoryData['proxies'], removed: string[]) =>
  proxies.filter(({ person, proxy }) => !removed.includes(person) && !removed.includes(proxy));

/** How to reach someone is shown only to them and to admins. */
function shown({ services, caller }: Call): DirectoryData {
  const { data } = services.engine.catalog.directory;
  if (caller.admin) return data;
  const people = data.people.map((one) =>
    one.id === caller.person ? one : { ...one, mobile: undefined, email: undefined },
  );
  return { ...data, people };
}

async function change(
  call: Call,
  subject: string,
  edit: (current: DirectoryData) => Partial<DirectoryData> | Promise<Partial<DirectoryData>>,
): Promise<DirectoryData> {
  await call.services.engine.catalog
    .changeDirectory(async (current) => ({ ...current, ...(await edit(current)) }), byOf(call.caller), subject)
    .catch((error) => {
      throw error instanceof InputError ? problemsError('invalid-directory', error.problems) : error;
    });
  await shutOutLeavers(call.services);
  return shown(call);
}

function refuseTaken(items: readonly { id: string; name: string }[], id: string): void {
  const name = items.find((item) => item.id === id)?.name;
  if (name === undefined) return;
  throw failure('conflict', `The id "${id}" is already that of ${name}.`, `编号“${id}”已被${name}使用。`);
}

function without<Item extends { id: string }>(items: readonly Item[], id: string, en: string, zh: string): Item[] {
  if (!items.some((item) => item.id === id)) throw notFound(en, zh, id);
  return items.filter((item) => item.id !== id);
}

async function refuseIfNeeded({ engine, reader }: Services, id: string): Promise<void> {
  const { settings, directory } = engine.catalog;
  const name = directory.nameOf(id);
  if (await reader.read('isInDocuments', { person: id })) {
    throw failure(
      'conflict',
      `${name} appears in documents. Deactivate them instead.`,
      `${name}已出现在流程实例中，请改为停用。`,
    );
  }
  if (settings.designers.includes(id)) {
    throw failure(
      'conflict',
      `${name} is a designer. Take them off the designers first.`,
      `${name}是流程设计者，请先从流程设计者中移除。`,
    );
  }
  if (settings.admins.includes(id)) {
    throw failure(
      'conflict',
      `${name} is an admin. Take them off the admins first.`,
      `${name}是管理员，请先从管理员中移除。`,
    );
  }
}

/** Both the window that is asked for and the one that it replaces must be the caller's to change. */
function requireOwnProxy(caller: Caller, windows: readonly { id: string; person: string }[], id: string): void {
  for (const window of windows) if (window.id === id && !caller.admin) requireActor(caller, window.person);
}

export const directory = {
  get: anyone
    .route({ method: 'GET', path: '/directory', summary: 'Units, people and proxies' })
    .handler(({ context }) => shown(context)),

  impact: admin
    .route({
      method: 'POST',
      path: '/directory/previews',
      summary: 'The work that a change would strand, and the flows that it would leave with nobody',
    })
    .input(
      editsSchema.extend({ removePeople: z.array(idSchema).default([]), removeUnits: z.array(idSchema).default([]) }),
    )
    .handler(({ input: { removePeople, removeUnits, ...edits }, context: { services, caller } }) => {
      const { people, units, proxies } = edited(services.engine.catalog.directory.data, edits);
      const after = {
        people: people.filter(({ id }) => !removePeople.includes(id)),
        units: units.filter(({ id }) => !removeUnits.includes(id)),
        proxies: proxiesWithout(proxies, removePeople),
      };
      const problems = checkDirectory(after);
      if (problems.length > 0) throw problemsError('invalid-directory', problems);
      return impactOf(services, caller, after);
    }),

  savePerson: admin
    .route({ method: 'POST', path: '/directory/people', summary: 'Add or replace a person' })
    .input(z.strictObject({ person: personSchema, create }))
    .handler(({ input: { person, create }, context }) =>
      change(context, person.id, ({ people }) => {
        if (create) refuseTaken(people, person.id);
        return { people: upsert(people, [person], 'id') };
      }),
    ),

  removePerson: admin
    .route({ method: 'DELETE', path: '/directory/people/{id}', summary: 'Remove a person who is in no document' })
    .input(byId)
    .handler(({ input: { id }, context }) =>
      change(context, id, async ({ people, proxies }) => {
        await refuseIfNeeded(context.services, id);
        return { people: without(people, id, 'person', '人员'), proxies: proxiesWithout(proxies, [id]) };
      }),
    ),

  saveUnit: admin
    .route({ method: 'POST', path: '/directory/units', summary: 'Add or replace a unit' })
    .input(z.strictObject({ unit: unitSchema, create }))
    .handler(({ input: { unit, create }, context }) =>
      change(context, unit.id, ({ units }) => {
        if (create) refuseTaken(units, unit.id);
        return { units: upsert(units, [unit], 'id') };
      }),
    ),

  removeUnit: admin
    .route({ method: 'DELETE', path: '/directory/units/{id}', summary: 'Remove an empty unit' })
    .input(byId)
    .handler(({ input: { id }, context }) =>
      change(context, id, ({ units }) => ({ units: without(units, id, 'unit', '单位') })),
    ),

  edit: admin
    .route({ method: 'PATCH', path: '/directory', summary: 'Add or replace several people and units at once' })
    .input(editsSchema)
    .handler(({ input, context }) => change(context, 'several', (current) => edited(current, input))),

  saveProxy: participant
    .route({
      method: 'PUT',
      path: '/directory/proxies/{id}',
      summary: "Set a proxy: one's own, or as an admin anyone's",
    })
    .input(proxySchema)
    .handler(({ input, context }) =>
      change(context, input.person, ({ proxies }) => {
        requireOwnProxy(context.caller, [input, ...proxies], input.id);
        return { proxies: upsert(proxies, [input], 'id') };
      }),
    ),

  removeProxy: participant
    .route({ method: 'DELETE', path: '/directory/proxies/{id}', summary: 'Remove a proxy' })
    .input(byId)
    .handler(({ input: { id }, context }) =>
      change(context, id, ({ proxies }) => {
        requireOwnProxy(context.caller, proxies, id);
        return { proxies: without(proxies, id, 'proxy', '代理') };
      }),
    ),

  ...staffList,
};
