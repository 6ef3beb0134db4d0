import type { Command } from 'commander';
import { note, print } from './output.ts';
import { withWorkspace } from './workspace.ts';

async function publish(paths: string[], _options: object, command: Command) {
  const { readUserText } = await import('../interchange/files.ts');
  const files = await Promise.all(paths.map(readUserText));
  note("Proving against the workspace's directory…");
  const result = await withWorkspace(command, (client) => client.flows.publish({ files }));
  for (const { key, warnings, exhaustive } of result.flows) {
    if (!exhaustive) note(`${key}: warning: the search was not exhaustive, which proves nothing`);
    for (const { message } of warnings) note(`${key}: warning: ${message.en}`);
  }
  print(
    command,
    result,
    result.flows.map(({ key, version, changed }) =>
      changed ? `Published ${key} as version ${version}` : `${key} is unchanged at version ${version}`,
    ),
  );
}

export function addPublish(program: Command): void {
  program
    .command('publish')
    .description('prove flow files and publish them, all or none')
    .argument('<flow...>', '*.flow.yaml files')
    .action(publish);
}
