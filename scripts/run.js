// Every npm script starts here. Up to `useCurrentNode`, this must run under Node 20 with nothing installed.
import { useCurrentNode } from './lib/node.js';
import { stopWithParent } from './lib/processes.js';
import { fail } from './lib/progress.js';

const command = process.argv[2];
if (process.env.npm_lifecycle_event === command) {
  delete process.env.npm_lifecycle_event;
  stopWithParent();
  // npm runs scripts from the package's folder, but the user's paths are relative to where they typed them.
  process.chdir(process.env.INIT_CWD ?? '.');
}
await useCurrentNode().catch(fail);

process.argv.splice(2, 1);
const { prepare } = await import('./lib/project.js');
await prepare().catch(fail);
if (command !== 'build') await import(`./commands/${command === 'start' ? 'liuzhuan' : command}.js`);
