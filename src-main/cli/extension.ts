import { parse } from 'node:path';
import { type Command, Option } from 'commander';
import { print, table, UsageError } from './output.ts';
import { workspaceOf } from './workspace.ts';

interface Options {
  name?: string;
  timeLimit?: string;
}

/** Works on the files alone, whether or not an engine has the workspace open: no call to an engine installs code. */
async function modulesOf(command: Command) {
  const { readSettings } = await import('../store/settings.ts');
  const { fingerprintOf } = await import('../store/workspace.ts');
  const { Modules } = await import('../engine/extensions/modules.ts');
  const dir = workspaceOf(command);
  await readSettings(dir);
  return new Modules(dir, await fingerprintOf(dir));
}

async function timeLimitOf({ timeLimit }: Options): Promise<number | undefined> {
  if (timeLimit === undefined) return undefined;
  const { timeLimitSchema } = await import('../engine/extensions/schema.ts');
  const { data } = timeLimitSchema.safeParse(Number(timeLimit));
  if (data === undefined) throw new UsageError(`--time-limit is from 0.1 to 300 seconds, not "${timeLimit}".`);
  return data;
}

async function install(file: string, options: Options, command: Command) {
  const { readUserText } = await import('../interchange/files.ts');
  const { name = parse(file).name } = options;
  const { text } = await readUserText(file);
  await (await modulesOf(command)).install(name, text, await timeLimitOf(options));
  print(command, { installed: name }, [`Installed and trusted ${name}`]);
}

async function trust(name: string, options: Options, command: Command) {
  await (await modulesOf(command)).trust(name, await timeLimitOf(options));
  print(command, { trusted: name }, [`Trusted ${name}`]);
}

async function list(_options: object, command: Command) {
  const modules = await (await modulesOf(command)).list();
  const rows = modules.map(({ name, state, timeLimit, sha256 }) => [name, state, timeLimit, sha256]);
  print(command, modules, table([['name', 'state', 'seconds', 'sha256'], ...rows]));
}

async function remove(name: string, _options: object, command: Command) {
  await (await modulesOf(command)).remove(name);
  print(command, { removed: name }, [`Removed ${name}`]);
}

export function addExtension(program: Command): void {
  const extension = program.command('extension').description('install and trust JavaScript modules that flows call');
  const timeLimit = new Option('--time-limit <seconds>', 'when a call is killed (default: as before, or 30)');
  extension
    .command('install')
    .description('copy a module into the workspace, and trust it')
    .argument('<file>', 'one ES module')
    .option('--name <name>', "what flows call it (default: the file's name)")
    .addOption(timeLimit)
    .action(install);
  extension
    .command('trust')
    .description('turn on a module that has changed, or came with the workspace')
    .argument('<name>')
    .addOption(timeLimit)
    .action(trust);
  extension.command('list').description('list the modules, and whether each may run').action(list);
  extension.command('remove').description('delete a module').argument('<name>').action(remove);
}
