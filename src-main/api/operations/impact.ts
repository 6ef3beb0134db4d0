import { dequal } from 'dequal';
import { z } from 'zod';
import { checkDirectory } from '../../core/directory/check.ts';
import { type DirectoryData, personSchema, unitSchema } from '../../core/directory/schema.ts';
import { idSchema } from '../../core/names.ts';
import type { Caller } from '../access/caller.ts';
import { admin } from '../access/rules.ts';
import { elsewhere } from '../elsewhere.ts';
import { problemsError } from '../errors.ts';
import type { Services } from '../services.ts';
import { summaryOf } from '../summary.ts';
import { upsert } from '../upsert.ts';
import { viewpointOf } from './viewpoint.ts';

const MOST_LISTED = 100;

/** All that handler rules read of each active person and each unit. */
const routingOf = ({ people, units }: DirectoryData): { id: string; kind?: string }[] =>
  JSON.parse(
    JSON.stringify([
      ...people.filter(({ active }) => active).map(({ name: _n, mobile: _m, email: _e, order: _o, ...rest }) => rest),
      ...units.map(({ name: _n, shortName: _s, order: _o, ...rest }) => rest),
    ]),
  );

/** A newcomer, a new unit or a new name takes nobody from any work, and needs no proof. */
function onlyAdds(before: DirectoryData, after: DirectoryData): boolean {
  const kept = new Map(routingOf(after).map((one) => [`${one.kind} ${one.id}`, one]));
  return routingOf(before).every((one) => dequal(one, kept.get(`${one.kind} ${one.id}`)));
}

/** What a new directory would do to open work and to the published flows. Both are worked out on other threads. */
export async function impactOf(services: Services, caller: Caller, after: DirectoryData) {
  const { catalog } = services.engine;
  const before = catalog.directory.data;
  if (onlyAdds(before, after)) return { stranded: { total: 0, items: [] }, flows: [], unproved: [] };
  const viewpoint = viewpointOf(services, caller);
  const published = catalog.flows().map(({ file }) => file);
  const keys = published.map(({ key }) => key).filter((key) => !catalog.isRetired(key));
  const { timeZone } = catalog.settings;
  const [{ total, items }, unstaffed] = await Promise.all([
    services.surveyor.read('stranded', { ...viewpoint, directory: after, limit: MOST_LISTED }),
    elsewhere(services, 'unstaffed', { keys, published, before, after, now: viewpoint.now, timeZone }),
  ]);
  return {
    stranded: { total, items: items.map((row) => summaryOf(services, row, viewpoint.clearance)) },
    ...unstaffed,
  };
}

const changeSchema = z.strictObject({
  people: z.array(personSchema).default([]),
  units: z.array(unitSchema).default([]),
  removePeople: z.array(idSchema).default([]),
  removeUnits: z.array(idSchema).default([]),
});

export const impact = admin
  .route({
    method: 'POST',
    path: '/directory/previews',
    summary: 'The work that a change would strand, and the flows that it would leave with nobody',
  })
  .input(changeSchema)
  .handler(async ({ input: { removePeople, removeUnits, ...edits }, context: { services, caller } }) => {
    const { data } = services.engine.catalog.directory;
    const after = {
      people: upsert(data.people, edits.people, 'id').filter(({ id }) => !removePeople.includes(id)),
      units: upsert(data.units, edits.units, 'id').filter(({ id }) => !removeUnits.includes(id)),
      proxies: data.proxies.filter(
        ({ person, proxy }) => !removePeople.includes(person) && !removePeople.includes(proxy),
      ),
    };
    const problems = checkDirectory(after);
    if (problems.length > 0) throw problemsError('invalid-directory', problems);
    return impactOf(services, caller, after);
  });
