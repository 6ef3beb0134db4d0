import type { Branch, Instance, Path, Stop, Visit } from '../instance.ts';
import { own } from '../names.ts';
import type { ClosedVisit } from '../step.ts';

type Migration = NonNullable<Instance['migrations']>[number];

/** Steps are never rewritten, so what one recorded is translated through the later migrations when it is read. */
export const migrationsSince = ({ migrations = [] }: Instance, step: number): Migration[] =>
  migrations.filter((migration) => migration.step > step);

function translatePath(path: Path, { statuses }: Migration): Path {
  const stops = path.stops.flatMap(([status, ...record]): Stop[] => {
    const renamed = own(statuses, status);
    return renamed === null ? [] : [[renamed ?? status, ...record]];
  });
  return {
    ...path,
    stops: stops.filter(([status], index) => stops.findLastIndex((stop) => stop[0] === status) === index),
  };
}

export function translateBranch<Part extends Pick<Branch, 'path' | 'at'>>(branch: Part, migration: Migration): Part {
  return {
    ...branch,
    path: translatePath(branch.path, migration),
    at: branch.at && translateVisit(branch.at, migration),
  };
}

function translateVisit<Kind extends Visit>(visit: Kind, migration: Migration): Kind {
  const copy: Visit = { ...visit, status: own(migration.statuses, visit.status) ?? visit.status };
  if (copy.kind === 'split') copy.branches = copy.branches.map((branch) => translateBranch(branch, migration));
  if (copy.kind === 'task' && copy.parked) {
    copy.parked = { ...copy.parked, levels: copy.parked.levels.map((level) => translateBranch(level, migration)) };
  }
  return copy as Kind;
}

export function translateClosed(closed: ClosedVisit, migration: Migration): ClosedVisit {
  const path = translatePath(closed.path, migration);
  return closed.kind === 'task'
    ? { ...closed, path }
    : { ...closed, path, split: translateVisit(closed.split, migration) };
}
