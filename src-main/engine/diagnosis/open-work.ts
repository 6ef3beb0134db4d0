import type { Instance } from '../../core/instance.ts';
import { everyMemoryOf, visitsIn } from '../../core/tree/walk.ts';
import type { Db } from '../../store/tables.ts';
import { openInstances, openSurvey, type Viewpoint } from './survey.ts';

/** Everyone whose part in it a `handover` would move. */
function peopleWithAPart(instance: Instance): (string | undefined)[] {
  const { root, starter, origin } = instance;
  const waitedFor = visitsIn(root.at, { parked: true }).flatMap((visit) => {
    if (visit.kind === 'task') return visit.seats.flatMap((seat) => (seat.vote ? [] : [seat.person, seat.delegate]));
    const children = visit.kind === 'subflow' ? visit.children : [];
    return children.flatMap(({ person, outcome }) => (outcome === undefined ? [person] : []));
  });
  const handled = everyMemoryOf(instance).flatMap((memory) => Object.values(memory.handled ?? {}));
  const remembered = [starter, ...handled.flatMap(({ people }) => people), ...(origin?.relay ?? [])];
  return [...waitedFor, ...remembered.map(({ person }) => person)];
}

/** The unended instances in which a person has a seat, a draft, a sub-flow to start, 经办 or the starter's rights. */
export async function holdings(db: Db, query: Viewpoint & { person: string }): Promise<string[]> {
  const ids: string[] = [];
  for await (const { instance } of openInstances(await openSurvey(db, query)))
    if (peopleWithAPart(instance).includes(query.person)) ids.push(instance.id);
  return ids;
}

interface OnVersion {
  flow: string;
  version: number;
  instances: string[];
  /** How many visits are open, or parked, at each status. */
  statuses: { status: string; count: number }[];
}

/** The unended instances that are not on the current version of their flow. */
export async function outdated(db: Db, query: Viewpoint): Promise<OnVersion[]> {
  const survey = await openSurvey(db, query);
  const versions = new Map<string, OnVersion>();
  for await (const { instance } of openInstances(survey)) {
    const { id, flow, version, root } = instance;
    if (survey.outlook.flow(flow)?.version === version) continue;
    const group = versions.get(`${flow} ${version}`) ?? { flow, version, instances: [], statuses: [] };
    versions.set(`${flow} ${version}`, group);
    group.instances.push(id);
    for (const { status } of visitsIn(root.at, { parked: true })) {
      const known = group.statuses.find((one) => one.status === status);
      if (known) known.count++;
      else group.statuses.push({ status, count: 1 });
    }
  }
  return [...versions.values()].sort((one, other) => one.flow.localeCompare(other.flow) || one.version - other.version);
}
