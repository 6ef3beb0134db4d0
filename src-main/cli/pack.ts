import type { Command } from 'commander';
import type { Client } from '../api/router.ts';
import { counted, EXIT, located, note, print, UsageError } from './output.ts';
import { withWorkspace } from './workspace.ts';

async function pack(keys: string[], options: { out?: string }, command: Command) {
  const { writeUserFile } = await import('../interchange/files.ts');
  const file = await withWorkspace(command, (client) => client.packs.make({ keys }));
  const { out = `${keys[0]}.pack.zip` } = options;
  await writeUserFile(out, await file.bytes());
  print(command, { out, size: file.size }, [
    `Packed ${keys.join(', ')} with sub-flows, templates and scenarios into ${out}`,
  ]);
}

function linesOf(report: Awaited<ReturnType<Client['packs']['deploy']>>): string[] {
  const { flows, templates, missingExtensions, missingSeries, problems, deployed } = report;
  return [
    `Packed in ${report.from} at ${report.packedAt}`,
    ...flows.flatMap(({ key, change, version, retired, exhaustive, scenarios, warnings }) => [
      `flow ${key}: ${change}, version ${version}${retired ? ', retired here' : ''}; search ${exhaustive ? 'exhaustive' : 'NOT exhaustive'}; ${scenarios.passed} of ${counted(scenarios.total, 'scenario')} passed`,
      ...warnings.map(({ en }) => `  warning: ${en}`),
    ]),
    ...templates.map(({ name, change }) => `template ${name}: ${change}`),
    ...missingExtensions.map((name) => `missing extension: ${name}`),
    ...missingSeries.map((key) => `missing number series: ${key}`),
    ...problems.map(({ file, line, message }) => `${located(file, line)}: error: ${message.en}`),
    deployed ? 'Deployed' : `Dry run: nothing was changed. It ${problems.length > 0 ? 'cannot' : 'can'} be deployed`,
  ];
}

async function deploy(path: string, options: { dryRun?: boolean; signedOffBy?: string }, command: Command) {
  if (!options.dryRun && !options.signedOffBy?.trim())
    throw new UsageError('Name who signed this off with --signed-off-by NAME, or give --dry-run.');
  const [{ readUserFile }, { MAX_PACK_BYTES }] = await Promise.all([
    import('../interchange/files.ts'),
    import('../interchange/pack/pack.ts'),
  ]);
  const file = new File([await readUserFile(path, MAX_PACK_BYTES)], path);
  note("Proving the pack against this workspace's directory…");
  const report = await withWorkspace(command, (client) => client.packs.deploy({ file, ...options }));
  print(command, report, linesOf(report));
  if (report.problems.length > 0) process.exitCode = EXIT.findings;
}

export function addPack(program: Command): void {
  program
    .command('pack')
    .description('put published flows in one file, with their sub-flows, templates and scenarios')
    .argument('<key...>', "the flows' keys")
    .option('--out <file>', 'the file to write (default: KEY.pack.zip)')
    .action(pack);
  program
    .command('deploy')
    .description("prove a pack against this workspace's directory and publish it, all or nothing")
    .argument('<pack>', 'a file that pack wrote')
    .option('--signed-off-by <name>', 'who approved it, for the record')
    .option('--dry-run', 'only say what would happen')
    .action(deploy);
}
