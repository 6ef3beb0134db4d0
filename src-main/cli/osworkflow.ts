import { readdir, readFile, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { Command } from 'commander';
import type { AdoptionReport } from '../api/adoption.ts';
import { counted, EXIT, note, print, table, UsageError } from './output.ts';
import { withWorkspace } from './workspace.ts';

const PASSWORD_VARIABLE = 'OSWORKFLOW_PASSWORD';
const PROGRESS_EVERY = 1_000;

interface Options {
  dryRun?: boolean;
  flow?: string[];
  timeZone?: string;
}

async function sourceOf(source: string): Promise<{ files: File[] } | { database: string }> {
  const url = /^[a-z]{2,}:/.test(source) ? URL.parse(source) : undefined;
  if (url?.protocol === 'sqlite:') return sourceOf(source.slice(url.protocol.length));
  if (url) {
    url.password ||= encodeURIComponent(process.env[PASSWORD_VARIABLE] ?? '');
    return { database: url.href };
  }
  if (!(await stat(source)).isDirectory()) return { database: `sqlite:${resolve(source)}` };
  const { tableIn } = await import('../interchange/osworkflow/sources.ts');
  const names = (await readdir(source)).filter((name) => /^[^.].*\.(csv|tsv|txt|dsv)$/i.test(name) && tableIn(name));
  return { files: await Promise.all(names.map(async (name) => new File([await readFile(join(source, name))], name))) };
}

function flowsIn(pairs: readonly string[]): Record<string, string> {
  const entries = pairs.map((pair) => {
    const [, name, key] = /^(.+)=([^=]+)$/.exec(pair) ?? [];
    if (!name) throw new UsageError(`--flow takes NAME=KEY, not "${pair}"`);
    return [name, key];
  });
  return Object.fromEntries(entries);
}

async function importData(source: string, { dryRun, flow = [], timeZone }: Options, command: Command) {
  const input = { ...(await sourceOf(source)), flows: flowsIn(flow), timeZone, dryRun };
  const report = await withWorkspace(
    command,
    async (client): Promise<AdoptionReport> => {
      for await (const { done, total, report } of await client.imports.osworkflow(input)) {
        if (report) return report;
        if (done % PROGRESS_EVERY === 0) note(`${done} of ${counted(total, 'entry', 'entries')}`);
      }
      throw new Error('The engine stopped before the end. Run the import again: it carries on where it was.');
    },
    { dormant: Boolean(dryRun) },
  );
  const skipped = report.tables.reduce((sum, account) => sum + account.skipped, 0);
  print(command, report, [
    ...report.skipped.map(({ table: name, line, message }) => `${name}:${line}: skipped: ${message.en}`),
    ...table([
      ['table', 'rows', dryRun ? 'to import' : 'imported', 'already', 'skipped'],
      ...report.tables.map((one) => [one.table, one.rows, one.imported, one.already, one.skipped]),
    ]),
    `${counted(skipped, 'row')} skipped${dryRun ? ' (dry run: nothing was changed)' : ''}`,
  ]);
  if (skipped > 0) process.exitCode = EXIT.findings;
}

export function addOsworkflow(program: Command): void {
  program
    .command('osworkflow')
    .description('move from OSWorkflow')
    .command('import')
    .description('bring in its users, groups and instances, once their flows are converted and published')
    .argument('<source>', `a folder of CSV dumps, a SQLite file, or a database URL (password: $${PASSWORD_VARIABLE})`)
    .option('--dry-run', 'only say what would happen')
    .option('--flow <name=key...>', 'the flow for a workflow, where its key is not the name')
    .option('--time-zone <zone>', "of the times in the tables (default: the workspace's)")
    .action(importData);
}
