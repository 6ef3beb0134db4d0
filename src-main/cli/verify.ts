import type { Command } from 'commander';
import type { Repair } from '../engine/verify/repair.ts';
import type { Progress, Verification } from '../engine/verify/verify.ts';
import { counted, EXIT, print } from './output.ts';
import { progressNotes } from './progress.ts';
import { BY_COMMAND_LINE, noteUnaudited } from './upkeep.ts';
import { workspaceOf } from './workspace.ts';

async function repair(dir: string, progress: Progress) {
  const { repairWorkspace } = await import('../engine/verify/repair.ts');
  const { auditUpkeep } = await import('../engine/upkeep-audit.ts');
  const { asUpkeep } = await import('../zones/upkeep.ts');
  const settings = await (await import('../store/settings.ts')).readSettings(dir);
  const repair = await asUpkeep(dir, () => repairWorkspace(dir, progress));
  // A damaged database is left untouched.
  if (repair.problems.some(({ invariant, instance }) => invariant === 0 && !instance)) return repair;
  const { restored, setAside } = repair;
  const note = { by: BY_COMMAND_LINE, action: 'files.repair' as const, detail: { restored, setAside } };
  noteUnaudited(await auditUpkeep({ dir, settings }, note));
  return repair;
}

const repairLines = ({ restored, setAside, folder }: Repair) => [
  `${counted(restored, 'file')} put back, ${setAside} set aside${setAside > 0 ? ` in ${folder}` : ''}`,
];

async function verify(options: { repair?: boolean }, command: Command) {
  const { verifyWorkspace } = await import('../engine/verify/verify.ts');
  const tell = progressNotes();
  const result = await (options.repair ? repair : verifyWorkspace)(workspaceOf(command), (checked, total) =>
    tell(`Checked ${checked} of ${total} instances…`),
  );
  reportVerification(command, result, options.repair ? repairLines(result as Repair) : []);
}

export function reportVerification(command: Command, result: Verification, before: string[] = []): void {
  const { instances, problems } = result;
  print(command, result, [
    ...before,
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
    .description('check the database and the file zones against every invariant')
    .option('--repair', 'put back missing and altered files, and set orphans aside; without it, nothing is changed')
    .action(verify);
}
