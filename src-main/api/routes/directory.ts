import { dequal } from 'dequal';
import { z } from 'zod';
import { checkDirectory } from '../../core/directory/check.ts';
import { type DirectoryData, personSchema, proxySchema, unitSchema } from '../../core/directory/schema.ts';
import { InputError } from '../../core/input/error.ts';
import { idSchema } from '../../core/names.ts';
import { SHEET_FORMATS } from '../../interchange/sheets.ts';
import { shutOutLeavers } from '../access/accounts.ts';
import { byOf, type Caller } from '../access/caller.ts';
import { admin, anyone, participant, requireActor } from '../access/rules.ts';
import { elsewhere } from '../elsewhere.ts';
import { failure, notFound, problemsError } from '../errors.ts';
import { impact, impactOf } from '../operations/impact.ts';
import { flag } from '../paging.ts';
import type { Services } from '../services.ts';
import { upsert } from '../upsert.ts';
import { download, fileInput } from './files.ts';

interface Call {
  services: Services;
  caller: Caller;
}

const byId = z.strictObject({ id: idSchema });
const create = z.boolean().optional().describe('Refuse an id that is taken');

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

function differences(before: DirectoryData, after: DirectoryData) {
  const former = new Map(before.people.map((person) => [person.id, person]));
  const plain = (value: unknown) => JSON.parse(JSON.stringify(value));
  const groups = Object.groupBy(after.people, (person) => {
    const was = former.get(person.id);
    if (!was) return 'added';
    if (was.active && !person.active) return 'deactivated';
    return dequal(plain({ ...was, order: 0 }), plain({ ...person, order: 0 })) ? 'same' : 'changed';
  });
  const names = (group: keyof typeof groups) => groups[group]?.map(({ name }) => name) ?? [];
  const sizes = { people: after.people.length, units: after.units.length };
  return { ...sizes, added: names('added'), changed: names('changed'), deactivated: names('deactivated') };
}

export const directory = {
  get: anyone
    .route({ method: 'GET', path: '/directory', summary: 'Units, people and proxies' })
    .handler(({ context }) => shown(context)),

  impact,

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
    .handler(({ input: { id }, context }) => {
      return change(context, id, async ({ people, proxies }) => {
        await refuseIfNeeded(context.services, id);
        const others = proxies.filter(({ person, proxy }) => person !== id && proxy !== id);
        return { people: without(people, id, 'person', '人员'), proxies: others };
      });
    }),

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
    .input(z.strictObject({ people: z.array(personSchema).default([]), units: z.array(unitSchema).default([]) }))
    .handler(({ input, context }) =>
      change(context, 'several', ({ people, units }) => ({
        people: upsert(people, input.people, 'id'),
        units: upsert(units, input.units, 'id'),
      })),
    ),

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

  export: admin
    .route({ method: 'GET', path: '/directory/export', summary: 'The staff list as an xlsx or CSV file' })
    .input(z.strictObject({ format: z.enum(SHEET_FORMATS), language: z.enum(['en', 'zh']).default('en') }))
    .output(z.file())
    .handler(async ({ input: { format, language }, context: { services, caller } }) => {
      const { peopleRows } = await import('../../interchange/people/export.ts');
      const { engine } = services;
      const name = language === 'zh' ? '人员名册' : 'staff-list';
      const bytes = await elsewhere(services, 'writeSheet', [
        format,
        name,
        peopleRows(engine.catalog.directory, language),
      ]);
      await engine.audit({ by: byOf(caller), action: 'directory.export' });
      return download(new Blob([bytes]), `${name}.${format}`);
    }),

  import: admin
    .route({ method: 'POST', path: '/directory/imports', summary: 'Add and update people from a CSV or xlsx file' })
    .input(
      fileInput.extend({
        dryRun: flag.optional(),
        deactivateUnlisted: flag.optional(),
        withImpact: flag.optional().describe('In a dry run: also what it would strand, which takes longer'),
      }),
    )
    .handler(async ({ input: { file, dryRun, deactivateUnlisted, withImpact }, context: { services, caller } }) => {
      const { catalog } = services.engine;
      const bytes = await file.bytes();
      for (;;) {
        const before = catalog.directory.data;
        const after = await elsewhere(services, 'readPeople', [bytes, file.name, before, { deactivateUnlisted }]);
        const problems = checkDirectory(after).map((problem) => ({ file: file.name, ...problem }));
        if (problems.length > 0) throw new InputError(problems);
        if (dryRun)
          return {
            ...differences(before, after),
            impact: withImpact ? await impactOf(services, caller, after) : undefined,
          };
        // The file is read outside the writer's turn, and so again if the directory was edited meanwhile.
        const keepIfEdited = (current: DirectoryData) => (current === before ? after : current);
        const { data } = await catalog.changeDirectory(keepIfEdited, byOf(caller), file.name);
        await shutOutLeavers(services);
        if (data === after) return { ...differences(before, after), impact: undefined };
      }
    }),
};
