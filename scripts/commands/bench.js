import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { installPackages } from '../lib/packages.js';
import { exitAs, supervise } from '../lib/processes.js';
import { fail } from '../lib/progress.js';
import { root } from '../lib/project.js';

const bench = join(root, 'bench');
await installPackages(bench).catch(fail);
const args = ['files', 'drag', 'lanes', 'proof'].includes(process.argv[2])
  ? [join(bench, `${process.argv[2]}.ts`)]
  : [join(bench, 'run.ts'), ...process.argv.slice(2)];
exitAs(await supervise(spawn(process.execPath, args, { stdio: 'inherit' })));
