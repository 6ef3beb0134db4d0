import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { constants } from 'node:os';
import { basename, delimiter, join } from 'node:path';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];
const PARENT_POLL_MS = 200;

export const isWindows = process.platform === 'win32';
export const isRoot = process.getuid?.() === 0;

export const findProgram = (name) => findOnPath(isWindows ? `${name}.exe` : name);

function findOnPath(file) {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, file))
    .find((path) => existsSync(path));
}

/** Waits for a child, passing on any request to stop. `interrupted` is the signal that this process received. */
export async function supervise(child, stop = (signal) => child.kill(signal)) {
  let interrupted;
  const pass = (signal) => {
    interrupted = signal;
    stop(signal);
  };
  for (const signal of STOP_SIGNALS) process.on(signal, pass);
  try {
    const [code, signal] = await once(child, child.stdout ? 'close' : 'exit');
    return { code, signal, interrupted };
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, pass);
  }
}

/** Ends this process the way that a child ended. */
export function exitAs({ code, signal }) {
  if (signal) process.kill(process.pid, signal);
  process.exit(code ?? 128 + constants.signals[signal]);
}

/** Runs a program to its end. Its output goes to stderr, since stdout belongs to the command line's results. */
export async function attempt(program, args, options = {}) {
  const child = spawn(program, args, { stdio: ['ignore', 2, 2], ...options });
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) {
    child[stream]?.setEncoding('utf8').on('data', (text) => {
      output[stream] += text;
    });
  }
  const { code, signal, interrupted } = await supervise(child);
  if (interrupted) exitAs({ signal: interrupted });
  return { ...output, ok: code === 0, ending: signal ?? `status ${code}` };
}

/** As `attempt`, but throws if the program fails. */
export async function run(program, args, options) {
  const { ok, ending, stdout, stderr } = await attempt(program, args, options);
  if (!ok) throw new Error(`\`${[basename(program), ...args].join(' ')}\` ended with ${ending}\n${stderr}`.trim());
  return stdout;
}

/** Never global, though it may run inside an `npm install --global`, whose settings it inherits. */
export function npm(args) {
  const all = [...args, '--global=false', '--no-audit', '--no-fund', '--loglevel=error'];
  // On Windows `npm` is a batch file, which needs a shell, and its script is beside it.
  const cli = process.env.npm_execpath ?? findOnPath('node_modules/npm/bin/npm-cli.js');
  return cli?.endsWith('npm-cli.js') ? run(process.execPath, [cli, ...all]) : run('npm', all);
}

/** Makes an environment of those packages in `folder`, and gives its root. */
export async function condaCreate(micromamba, folder, ...packages) {
  const prefix = join(folder, 'conda');
  await run(micromamba, ['create', '-y', '-p', prefix, ...packages], { stdio: 'pipe' });
  return prefix;
}

/** npm starts a script through `sh -c`, which on Linux may stay in between and outlive npm. */
function shellParent() {
  try {
    if (readFileSync(`/proc/${process.ppid}/cmdline`, 'utf8').split('\0')[1] !== '-c') return undefined;
    return readFileSync(`/proc/${process.ppid}/status`, 'utf8').match(/^PPid:\s*(\d+)/m)[1];
  } catch {
    return undefined;
  }
}

/** A wrapper that is killed outright passes on no signal, so this process watches for that and asks itself to stop. */
export function stopWithParent(parent = process.ppid) {
  const grandparent = shellParent();
  const timer = setInterval(() => {
    if (process.ppid === parent && shellParent() === grandparent) return;
    clearInterval(timer);
    process.kill(process.pid, 'SIGTERM');
  }, PARENT_POLL_MS).unref();
}
