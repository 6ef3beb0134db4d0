import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { installPackages } from '../lib/packages.js';
import { exitAs, supervise } from '../lib/processes.js';
import { fail } from '../lib/progress.js';
import { root } from '../lib/project.js';

const bench = join(root, 'bench');
await installPackages(bench).catch(fail);
const [name, ...rest] = process.argv.slice(2);
const named = join(bench, `${name}.ts`);
const args = existsSync(named) ? [named, ...rest] : [join(bench, 'run.ts'), ...process.argv.slice(2)];
exitAs(await supervise(spawn(process.execPath, args, { stdio: 'inherit' })));
