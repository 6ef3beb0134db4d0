import { z } from 'zod';
import { checkDirectory } from '../../core/directory/check.ts';
import { LIMITS } from '../../core/limits.ts';
import { readScenarios } from '../../core/scenario/file.ts';
import { type Suite, suiteSchema, withoutScenarios, withSuite } from '../../core/scenario/suite.ts';
import { byOf, type Call } from '../access/caller.ts';
import { designer } from '../access/rules.ts';
import { problemsError } from '../errors.ts';
import { byKey, fileInput } from '../inputs.ts';
import { textWithin } from '../limits.ts';
import { SCENARIOS, suitesOf } from '../publishing/publish.ts';

const change = ({ services, caller }: Call, key: string, next: (suites: Suite[]) => Suite[]) =>
  services.inTurn(async () =>
    services.engine.entries.put(SCENARIOS, key, next(await suitesOf(services, key)), byOf(caller)),
  );

export const scenarios = {
  list: designer
    .route({
      method: 'GET',
      path: '/flows/{key}/scenarios',
      summary: 'The scenarios kept with a flow, by their people',
    })
    .input(byKey)
    .handler(({ input, context }) => suitesOf(context.services, input.key)),

  save: designer
    .route({
      method: 'POST',
      path: '/flows/{key}/scenarios',
      summary: 'Keep scenarios, in place of any of the same names',
    })
    .input(byKey.extend(suiteSchema.shape))
    .handler(({ input: { key, ...suite }, context }) => {
      const problems = checkDirectory(suite.setup.directory);
      if (problems.length > 0) throw problemsError('invalid-directory', problems);
      return change(context, key, (suites) => withSuite(suites, suite));
    }),

  remove: designer
    .route({ method: 'POST', path: '/flows/{key}/scenarios/remove', summary: 'Remove scenarios by name' })
    .input(byKey.extend({ names: z.array(z.string()).min(1) }))
    .handler(({ input: { key, names }, context }) => change(context, key, (suites) => withoutScenarios(suites, names))),

  read: designer
    .route({ method: 'POST', path: '/scenario-files', summary: 'Read a scenario file; changes nothing' })
    .input(fileInput)
    .handler(async ({ input: { file } }) => {
      const read = readScenarios(await textWithin(file, LIMITS.fileSize), file.name);
      return { ...read, scenarios: read.scenarios.map(({ lines: _, ...scenario }) => scenario) };
    }),
};
