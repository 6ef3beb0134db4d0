import { z } from 'zod';
import { keySchema } from '../../core/names.ts';
import { byOf } from '../access/caller.ts';
import { admin, designer, explainOrLog } from '../access/rules.ts';
import { flag } from '../paging.ts';
import { fileInput } from './files.ts';

const timeZone = z.string().refine((name) => {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone: name }));
  } catch {
    return false;
  }
}, 'a time zone is a name such as Asia/Shanghai');

const osworkflowInput = z
  .strictObject({
    files: z.array(z.file()).max(20).optional().describe('A CSV dump of each table, named after it'),
    database: z.string().min(1).max(2_000).optional().describe('sqlite:PATH, postgres://… or sqlserver://…'),
    flows: z.record(z.string(), keySchema).optional().describe('Workflow names to flow keys, where they differ'),
    timeZone: timeZone.optional().describe("Of times that name none; the workspace's by default"),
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
    .handler(async ({ input: { file } }) => {
      const { convert } = await import('../../interchange/convert/index.ts');
      return convert(await file.bytes(), file.name);
    }),

  osworkflow: admin
    .route({ method: 'POST', path: '/imports/osworkflow', summary: "Bring in OSWorkflow's live data, with progress" })
    .input(osworkflowInput)
    .handler(async ({ input, context: { services, caller } }) => {
      const [{ readCsvDump, readDatabase }, { readDump }, { adoptDump }] = await Promise.all([
        import('../../interchange/osworkflow/sources.ts'),
        import('../../interchange/osworkflow/tables.ts'),
        import('../adoption.ts'),
      ]);
      const { engine } = services;
      const { files = [], database, flows = {}, dryRun = false } = input;
      const zone = engine.catalog.settings.timeZone;
      const dump = readDump(await (database ? readDatabase(database) : readCsvDump(files)), input.timeZone ?? zone);
      const options = { dryRun, flows, timeZone: zone, actor: caller.person ?? caller.credential, by: byOf(caller) };
      return (async function* () {
        try {
          yield* adoptDump(engine, dump, options);
        } catch (error) {
          throw explainOrLog(error);
        }
      })();
    }),
};
