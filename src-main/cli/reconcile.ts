import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { RECONCILE_WORDS as WORDS } from '../core/reconcile-words.ts';
import { counted, EXIT, note, print, table, UsageError } from './output.ts';
import { sheetFormatOf } from './sheets.ts';
import { withWorkspace } from './workspace.ts';

const PASSWORD_VARIABLE = 'LIUZHUAN_BUSINESS_PASSWORD';

interface Options {
  system: string;
  database: string;
  from?: string;
  to?: string;
  apply?: boolean;
  resubmit?: boolean;
  export?: string;
}

/** In the workspace's time zone unless it has an offset. A day alone as `--to` includes that day. */
async function instantOf(option: 'from' | 'to', text: string | undefined, timeZone: string) {
  if (text === undefined) return undefined;
  const [{ tz }, { addDays, parseISO }] = await Promise.all([import('@date-fns/tz'), import('date-fns')]);
  const time = parseISO(text, { in: tz(timeZone) });
  if (!/^\d{4}-\d\d-\d\d/.test(text) || Number.isNaN(time.getTime())) {
    throw new UsageError(`--${option} is a day or a time such as 2026-03-31 or 2026-03-31T09:00, not "${text}".`);
  }
  return (option === 'to' && /^[\d-]+$/.test(text) ? addDays(time, 1) : time).getTime();
}

async function loadLogs(paths: string[]): Promise<File[]> {
  const { loadFile, logFilesIn } = await import('../reconcile/log-files.ts');
  const files: File[] = [];
  for (const path of paths) {
    const found = (await stat(path)).isDirectory() ? (await logFilesIn(path)).flat() : [path];
    if (found.length === 0) note(`${path} has no bizlog_yyyyMMdd_NN.log files.`);
    for (const file of found) files.push(await loadFile(file));
  }
  return files;
}

async function reconcile(paths: string[], options: Options, command: Command) {
  const format = options.export === undefined ? undefined : sheetFormatOf(options.export);
  const { isServerUrl } = await import('../reconcile/table.ts');
  const { writeUserFile } = await import('../interchange/files.ts');
  const database = isServerUrl(options.database) ? options.database : resolve(options.database);
  const logs = await loadLogs(paths);

  const result = await withWorkspace(
    command,
    async ({ reconcile, session }) => {
      const { timeZone } = (await session.get()).workspace;
      const range = {
        from: await instantOf('from', options.from, timeZone),
        to: await instantOf('to', options.to, timeZone),
      };
      const source = { system: options.system, database, password: process.env[PASSWORD_VARIABLE], logs, ...range };
      const first = await (options.apply || options.resubmit ? reconcile.apply(source) : reconcile.preview(source));
      const again = options.resubmit ? await reconcile.resubmit(source) : undefined;
      if (options.export && format)
        await writeUserFile(options.export, await (await reconcile.export({ ...source, format })).bytes());
      return { ...(again ?? first), changed: first.changed, resubmitted: again?.changed ?? 0 };
    },
    { dormant: !options.resubmit },
  );

  const { counts, total, changed, resubmitted, problems, unusable } = result;
  const open = result.rows.filter(({ finding }) => finding !== 'agreed');
  const stateOf = (state: keyof typeof WORDS.state | null) => (state === null ? '-' : WORDS.state[state]?.en);
  const rows = open.map((row) => [
    ...[row.id, WORDS.operation[row.operation]?.en, row.operator, stateOf(row.log), stateOf(row.table)],
    ...[WORDS.engine[row.engine].en, WORDS.finding[row.finding].en, row.message],
  ]);
  const heading = ['Task', 'Operation', 'Operator', 'Log', 'BIZ_WF', 'Engine', 'Finding', 'Cause'];
  print(command, result, [
    ...problems.map(({ file, line, message }) => `${file}:${line}: ${message.en}`),
    ...(rows.length > 0 ? table([heading, ...rows]) : []),
    `${counted(total, 'task')}, ${counts.agreed} agreed, ${total - counts.agreed} open; ${changed} changed, ${resubmitted} resubmitted; ${counted(unusable, 'unusable line')}`,
  ]);
  if (counts.agreed < total || unusable > 0) process.exitCode = EXIT.findings;
}

export function addReconcile(program: Command): void {
  program
    .command('reconcile')
    .description("compare a business system's log files and BIZ_WF with the engine; without --apply, change nothing")
    .argument('[logs...]', 'log files, or folders of them')
    .requiredOption('--system <name>', "the name of the business system's token")
    .requiredOption('--database <where>', `its database: a SQLite file, or a URL (password in $${PASSWORD_VARIABLE})`)
    .option('--from <time>', 'the first day or time, such as 2026-03-01')
    .option('--to <time>', 'the last day, or the time to stop before')
    .option('--apply', 'add to BIZ_WF what only the log has, and settle every unknown')
    .option('--resubmit', 'apply, then repeat the engine call of every failed task')
    .option('--export <file>', 'write the comparison as .xlsx or .csv')
    .action(reconcile);
}
