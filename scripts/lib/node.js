import { spawn } from 'node:child_process';
import { delimiter, dirname, join } from 'node:path';
import { installProgram } from './cache.js';
import { condaCreate, exitAs, findProgram, isWindows, npm, stopWithParent, supervise } from './processes.js';
import { say, step } from './progress.js';

const NODE_MAJOR = 24;

async function installNode(folder) {
  const micromamba = findProgram('micromamba');
  if (micromamba) {
    const prefix = await condaCreate(micromamba, folder, '-c', 'conda-forge', `nodejs=${NODE_MAJOR}`);
    return join(prefix, isWindows ? 'node.exe' : 'bin/node');
  }
  await npm(['install', '--prefix', folder, `node@${NODE_MAJOR}`]);
  return join(folder, 'node_modules/node/bin', isWindows ? 'node.exe' : 'node');
}

/** Returns only under a Node that is new enough. Under an older one it reruns the script there, and ends as that does. */
export async function useCurrentNode() {
  if (process.env.LIUZHUAN_WRAPPER) stopWithParent(Number(process.env.LIUZHUAN_WRAPPER));
  delete process.env.LIUZHUAN_WRAPPER;
  if (Number.parseInt(process.versions.node, 10) >= NODE_MAJOR) return;

  const node = await installProgram(`node-${NODE_MAJOR}`, (folder) => {
    say(
      `Liuzhuan needs Node ${NODE_MAJOR}, and this is ${process.version}. It keeps a copy of its own in ${dirname(folder)}.`,
    );
    return step(`Downloading Node ${NODE_MAJOR}`, () => installNode(folder));
  });
  process.env.PATH = `${dirname(node)}${delimiter}${process.env.PATH}`;
  process.env.LIUZHUAN_WRAPPER = String(process.pid);
  exitAs(await supervise(spawn(node, process.argv.slice(1), { stdio: 'inherit' })));
}
