import type { Command } from 'commander';
import { counted, EXIT, note, print } from './output.ts';
import { workspaceOf } from './workspace.ts';

const PROGRESS_EVERY_MS = 2_000;

async function verify(_options: object, command: Command) {
  const { verifyWorkspace } = await import('../engine/verify/verify.ts');
  let noted = performance.now();
  const result = await verifyWorkspace(workspaceOf(command), (checked, total) => {
    if (performance.now() - noted < PROGRESS_EVERY_MS) return;
    noted = performance.now();
    note(`Checked ${checked} of ${total} instances…`);
  });
  const { instances, problems } = result;
  print(command, result, [
    ...problems.map(({ invariant, instance, message }) =>
      [invariant > 0 && `invariant ${invariant}`, instance && `instance ${instance}`, message]
        .filter(Boolean)
        .join(': '),
    ),
    `${counted(instances, 'instance')} checked, ${counted(problems.length, 'problem')}`,
  ]);
  if (problems.length > 0) process.exitCode = EXIT.findings;
}

export function addVerify(program: Command): void {
  program
    .command('verify')
    .description('check the database and the file zones against every invariant; changes nothing')
    .action(verify);
}
