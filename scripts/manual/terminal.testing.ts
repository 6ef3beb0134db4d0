import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cp, mkdir, readFile, symlink, writeFile } from 'node:fs/promises';
import { delimiter, dirname, join } from 'node:path';
import { freePort, startCluster } from '../../src-main/store/testing/cluster.testing.ts';
import { emptyPlace } from '../../src-main/store/testing/places.testing.ts';
import { ROOT } from './pages.testing.ts';

/** `npm test` names the command that it has just built, which starts sooner than the sources. */
const CLI = process.env.LIUZHUAN_TEST_CLI ?? join(ROOT, 'src-main/cli/main.ts');
const PORT = /\b84\d\d\b/g;
const DATABASE = /postgres:\/\/oa@db01\/\w+/g;
/** An absolute path or one that climbs, and an address that is not made one of the test's own. */
const OUTSIDE = /(^|[\s=>@])['"]?(\/|~|\.\.\/)[\w/]|(?<!--public-url )\b\w+:\/\/(?!127\.0\.0\.1:84\d\d\b|oa@db01\/)/;
const SERVE = /^liuzhuan serve\b/;
const BACKGROUND = /^(liuzhuan serve\b.*|.* &)$/m;

/** Puts in `home` what every page's terminal shares: `liuzhuan`, curl's settings and the packages. */
export async function furnish(home) {
  const command = '#!/bin/sh\nexec node "$CLI" "$@"\n';
  await writeFile(join(home, 'liuzhuan'), command, { mode: 0o755 });
  await writeFile(join(home, '.curlrc'), 'silent\nshow-error\nfail-with-body\nnoproxy = "*"\n');
  await symlink(join(ROOT, 'node_modules'), join(home, 'node_modules'));
}

/** A reader's shell: variables and the current folder carry over from one block to the next. */
export class Terminal {
  #env;
  #local = new Map();
  #jobs = [];
  #cluster;

  constructor(home, name) {
    this.folder = join(home, name);
    const inherited = Object.entries(process.env).filter(([key]) => !key.startsWith('LIUZHUAN_'));
    this.#env = {
      ...Object.fromEntries(inherited),
      PATH: [home, dirname(process.execPath), process.env.PATH].join(delimiter),
      PWD: this.folder,
      CHECKOUT: ROOT,
      CLI,
      CURL_HOME: home,
      NODE_OPTIONS: '--conditions=liuzhuan-source',
      LIUZHUAN_DATA: `${this.folder}.data`,
      LIUZHUAN_WORKSPACE: 'sample',
    };
  }

  /** Of the checkout and the sample, only what `text` could reach is copied. */
  async open(sample, text) {
    await mkdir(join(this.folder, 'node_modules'), { recursive: true });
    await symlink(ROOT, join(this.folder, 'node_modules/liuzhuan'));
    await symlink(join(ROOT, 'examples'), join(this.folder, 'examples'));
    for (const name of ['resources', 'scenarios'].filter((one) => text.includes(`${one}/`)))
      await cp(join(ROOT, name), join(this.folder, name), { recursive: true });
    if (/^liuzhuan |^select /m.test(text)) await cp(sample, join(this.folder, 'sample'), { recursive: true });
  }

  /** Every address in an example becomes one that this test owns. */
  async localised(text) {
    if (OUTSIDE.test(text)) throw new Error(`This example reaches outside its scratch folder and ports:\n${text}`);
    for (const [port] of text.matchAll(PORT)) if (!this.#local.has(port)) this.#local.set(port, await freePort());
    for (const [url] of text.matchAll(DATABASE)) {
      this.#cluster ??= await startCluster();
      this.#env.LIUZHUAN_DATABASE_PASSWORD = this.#cluster.password;
      if (!this.#local.has(url)) this.#local.set(url, `'${(await emptyPlace(this.#cluster.url)).url}'`);
    }
    const local = (found) => this.#local.get(found);
    return text.replaceAll('0.0.0.0', '127.0.0.1').replace(PORT, local).replace(DATABASE, local);
  }

  /** Stops at the first command that fails. */
  async run(script) {
    let stdout = '';
    for (const part of script.split(BACKGROUND).filter((text) => text.trim())) {
      const result = await (BACKGROUND.test(part) ? this.#background(part) : this.#foreground(part));
      stdout += result.stdout;
      if (result.status !== 0) return { ...result, stdout };
    }
    return { status: 0, stdout, stderr: '' };
  }

  get printed() {
    return this.#jobs.flatMap(({ output }) => output.stdout.split('\n'));
  }

  async close() {
    await Promise.all(this.#jobs.map((job) => job.stop()));
    await this.#cluster?.remove();
  }

  async #start(script) {
    const args = ['-ea', '-o', 'pipefail', '-c', await this.localised(script)];
    const child = spawn('bash', args, { cwd: this.#env.PWD, env: this.#env, stdio: ['ignore', 'pipe', 'pipe'] });
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr']) {
      child[name].setEncoding('utf8').on('data', (text) => {
        output[name] += text;
      });
    }
    const ended = once(child, 'close').then(([status]) => ({ status, ...output }));
    const stop = () => child.kill() && ended;
    return { script, child, output, ended, stop };
  }

  async #foreground(script) {
    this.#env.SAVED = `${this.folder}.env`;
    const result = await (await this.#start(`${script}\nenv -0 > "$SAVED"`)).ended;
    if (result.status !== 0) return result;
    const saved = (await readFile(this.#env.SAVED, 'utf8')).split('\0').filter(Boolean);
    this.#env = Object.fromEntries(saved.map((variable) => variable.split(/=(.*)/s)));
    return result;
  }

  /** A server is ready once it prints. A new `liuzhuan serve` takes over from the one before. */
  async #background(line) {
    const serves = SERVE.test(line);
    if (serves) await this.#jobs.findLast(({ script }) => SERVE.test(script))?.stop();
    const job = await this.#start(line.replace(/ &$/, '') + (serves && !line.includes('--port') ? ' --port 8420' : ''));
    this.#jobs.push(job);
    return Promise.race([
      once(job.child.stdout, 'data').then(() => ({ status: 0, stdout: '' })),
      job.ended.then((result) => ({ ...result, status: result.status || 1 })),
    ]);
  }
}
