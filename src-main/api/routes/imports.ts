import { addAbortListener } from 'node:events';
import { z } from 'zod';
import { keySchema, listOf } from '../../core/names.ts';
import { timeZoneSchema } from '../../core/time/calendar.ts';
import { Unavailable } from '../../engine/answer.ts';
import { byOf } from '../access/caller.ts';
import { admin, designer } from '../access/rules.ts';
import { adoptDump } from '../adoption.ts';
import { elsewhere } from '../elsewhere.ts';
import { explainOrLog } from '../faults.ts';
import { fileInput, flag } from '../inputs.ts';
import { Reader } from '../readers.ts';

const osworkflowInput = z
  .strictObject({
    files: z.array(z.file()).max(20).optional().describe('A CSV dump of each table, named after it'),
    database: z.string().min(1).max(2_000).optional().describe('sqlite:PATH, postgres://… or sqlserver://…'),
    flows: z.record(z.string(), keySchema).optional().describe('Workflow names to flow keys, where they differ'),
    timeZone: timeZoneSchema.optional().describe("Of times that name none; the workspace's by default"),
    dryRun: flag.optional(),
  })
  .refine(
    ({ files, database }) => (files === undefined) !== (database === undefined),
    'give either files or a database',
  );

export const imports = {
  convert: designer
    .route({ method: 'POST', path: '/imports/conversions', summary: 'An OSWorkflow, Jira or BPMN file as flows' })
    .input(fileInput)
    .handler(async ({ input: { file }, context }) =>
      elsewhere(context.services, 'convert', { name: file.name, bytes: await file.bytes() }),
    ),

  osworkflow: admin
    .route({ method: 'POST', path: '/imports/osworkflow', summary: "Bring in OSWorkflow's live data, with progress" })
    .input(osworkflowInput)
    .handler(async ({ input, context: { services, caller }, signal }) => {
      const { engine } = services;
      const { files, database, flows = {}, dryRun = false } = input;
      const { timeZone } = engine.catalog.settings;
      const dump = new Reader(engine.dir);
      // A stream that nobody reads never comes to its end.
      const abandoned = AbortSignal.any([services.closing, ...listOf(signal)]);
      const listener = addAbortListener(abandoned, () => dump.close());
      async function close() {
        listener[Symbol.dispose]();
        await dump.close();
      }
      const source = { files, database, flows, timeZone, dumpTimeZone: input.timeZone ?? timeZone };
      const total = await dump.read('openDump', source).catch(async (error) => {
        await close();
        throw error;
      });
      const options = { total, dryRun, actor: caller.person ?? caller.credential, by: byOf(caller) };
      return (async function* () {
        try {
          yield* adoptDump(engine, dump, options);
        } catch (error) {
          throw explainOrLog(abandoned.aborted ? new Unavailable('the import was stopped') : error, services);
        } finally {
          await close();
        }
      })();
    }),
};
