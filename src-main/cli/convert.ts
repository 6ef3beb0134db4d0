import { mkdir, writeFile } from 'node:fs/promises';
import { join, parse } from 'node:path';
import type { Command } from 'commander';
import { counted, EXIT, located, print } from './output.ts';

async function convertFile(path: string, { out }: { out: string }, command: Command) {
  const [{ convert }, { readUserFile }, { writeFlow }] = await Promise.all([
    import('../interchange/convert/index.ts'),
    import('../interchange/files.ts'),
    import('../core/flow/file.ts'),
  ]);
  const { flows, ...rest } = convert(await readUserFile(path), path);
  const fileOf = (key: string) => join(out, `${key}.flow.yaml`);
  const written = flows.map(({ key, name, statuses }) => ({ key, name, file: fileOf(key), statuses: statuses.length }));
  const report = { ...rest, flows: written };
  await mkdir(out, { recursive: true });
  for (const flow of flows) await writeFile(fileOf(flow.key), writeFlow(flow));
  await writeFile(join(out, `${parse(path).name}.report.json`), `${JSON.stringify(report, null, 2)}\n`);

  const open = report.remarks.filter(({ kind }) => kind !== 'changed').length;
  print(command, report, [
    ...report.remarks.map(({ kind, line, message }) => `${located(path, line)}: ${kind}: ${message.en}`),
    ...written.map(({ file, statuses }) => `Wrote ${file} (${counted(statuses, 'status', 'statuses')})`),
    report.complete ? 'Everything was carried over' : `${counted(open, 'thing needs', 'things need')} a person`,
  ]);
  if (!report.complete) process.exitCode = EXIT.findings;
}

export function addConvert(program: Command): void {
  program
    .command('convert')
    .description('turn an OSWorkflow, Jira or BPMN 2.0 file into flow files, with a report')
    .argument('<file>', 'an XML file')
    .requiredOption('--out <dir>', 'the folder to write to')
    .action(convertFile);
}
