import { staffed } from '../../core/directory/staffed.ts';
import type { NamedText } from '../../core/flow/file.ts';
import { InputError } from '../../core/input/error.ts';
import { obstaclesIn, type Trial } from '../../core/proof/trial.ts';
import type { Suite } from '../../core/scenario/suite.ts';
import type { By } from '../../engine/audit.ts';
import type { PublishOptions } from '../../engine/catalog.ts';
import { elsewhere } from '../elsewhere.ts';
import { problemsError } from '../errors.ts';
import type { Services } from '../services.ts';

/** The kind of entry that holds a flow's suites, under its key. */
export const SCENARIOS = 'scenarios';

export const suitesOf = async ({ engine }: Services, key: string): Promise<Suite[]> =>
  (await engine.entries.get<Suite[]>(SCENARIOS, key)) ?? [];

/** Proves flows against the workspace's directory, and runs these suites of theirs. */
export function tryFlows(services: Services, files: NamedText[], suites: Map<string, Suite[]>): Promise<Trial[]> {
  const { catalog, clock } = services.engine;
  return elsewhere(services, 'trial', {
    files,
    suites,
    others: catalog.flows().map(({ file }) => file),
    directory: staffed(catalog.directory.data),
    now: clock.now(),
    timeZone: catalog.settings.timeZone,
  });
}

/** Publishes all or none of the flows that were tried. */
export async function publishTried(
  { engine }: Services,
  files: NamedText[],
  trials: Trial[],
  by: By,
  options?: PublishOptions,
) {
  const obstacles = obstaclesIn(trials);
  if (obstacles.length > 0) throw problemsError('flow-has-errors', obstacles);
  const published = await engine.catalog.publish(files, by, options).catch((error) => {
    throw error instanceof InputError ? problemsError('flow-has-errors', error.problems) : error;
  });
  return published.map((publication) => {
    const {
      name = publication.key,
      exhaustive = false,
      findings = [],
      scenarios = [],
    } = trials.find(({ key }) => key === publication.key) ?? {};
    return { ...publication, name, exhaustive, warnings: findings, scenariosPassed: scenarios.length };
  });
}
