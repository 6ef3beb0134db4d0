import { dequal } from 'dequal';
import type { DirectoryData } from '../../core/directory/schema.ts';
import type { Caller } from '../access/caller.ts';
import { elsewhere } from '../elsewhere.ts';
import type { Services } from '../services.ts';
import { summaryOf } from '../summary.ts';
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
