import { spawn } from 'node:child_process';
import { appendFileSync, cpSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { newOffice, openOffice } from './office.testing.ts';

const BUDGET = 'export default async ({ fields }) => ({ fields: { remaining: 100 - fields.total } });';
const failing = (cause) => [{ state: 'retrying', errors: [expect.stringContaining(cause)] }];

/** Leaves its process id in a file, and then never yields. */
const spinning = (file) => `import { writeFileSync } from 'node:fs';
export default () => { writeFileSync(${JSON.stringify(file)}, process.pid + '\\n'); for (;;); };`;

const pidIn = (file) => vi.waitFor(() => Number(/^\d+(?=\n)/.exec(readFileSync(file, 'utf8'))[0]), { timeout: 30_000 });

function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // An orphan stays a zombie in a container that has no init to reap it.
    return process.platform !== 'linux' || !readFileSync(`/proc/${pid}/stat`, 'utf8').includes(') Z ');
  } catch {
    return false;
  }
}

test("a module's answer sets fields", async () => {
  const office = await newOffice();
  await office.modules.install('budget', BUDGET);
  expect(await office.fieldsOf(await office.start())).toMatchObject({ remaining: 87.5 });
  expect((await office.extensions.list()).modules).toMatchObject([{ name: 'budget', state: 'trusted' }]);
});

test("a module sees neither the engine's environment nor undeclared fields", async () => {
  const office = await newOffice();
  vi.stubEnv('DATABASE_PASSWORD', 'hunter2');
  const file = join(office.folder, 'seen.json');
  await office.modules.install(
    'budget',
    `import { writeFileSync } from 'node:fs';
     export default ({ fields }) => writeFileSync(${JSON.stringify(file)}, JSON.stringify({ fields, env: process.env }));`,
  );
  await office.start();
  expect(await office.queue()).toEqual([]);
  const { fields, env } = JSON.parse(readFileSync(file, 'utf8'));
  expect(fields).toEqual({ total: 12.5 });
  expect(env).not.toHaveProperty('DATABASE_PASSWORD');
});

test.each([
  ['export default () => { throw new RangeError("no budget"); };', 'threw RangeError: no budget'],
  ['export default (', 'threw SyntaxError'],
  ['export const run = () => {};', 'no function as its default export'],
  ['export default () => process.exit(3);', 'ended with code 3'],
  ['export default () => "x".repeat(3e6);', 'more than 2000000 bytes'],
  ['export { default } from "./other.mjs";', 'Failed to resolve module specifier "./other.mjs" from "budget"'],
])('%s is a failure', async (source, cause) => {
  const office = await newOffice();
  await office.modules.install('budget', source);
  writeFileSync(join(office.engine.dir, 'extensions', 'other.mjs'), BUDGET);
  await office.start();
  expect(await office.queue()).toMatchObject(failing(cause));
});

test('a module that never yields is killed at its time limit', async () => {
  const office = await newOffice();
  await office.modules.install('budget', spinning(join(office.folder, 'pid')), 0.5);
  await office.start();
  expect(await office.queue()).toMatchObject(failing('no answer within 0.5 s, and was killed'));
});

test('closing the engine kills a running module, and the call is made again on opening', async () => {
  const office = await newOffice();
  await office.modules.install('budget', spinning(join(office.folder, 'pid')), 300);
  const instance = await office.start();
  const pid = await pidIn(join(office.folder, 'pid'));
  await office.engine.close();
  expect(isRunning(pid)).toBe(false);
  await office.modules.install('budget', BUDGET);
  expect(await (await openOffice(office.engine.dir)).fieldsOf(instance)).toMatchObject({ remaining: 87.5 });
});

test('a module does not outlive a caller that is killed', async () => {
  const { folder } = await newOffice();
  const module = { name: 'budget', source: spinning(join(folder, 'pid')), timeLimit: 300 };
  writeFileSync(
    join(folder, 'caller.mjs'),
    `import { runModule } from ${JSON.stringify(new URL('./run-module.ts', import.meta.url))};
     await runModule(${JSON.stringify(module)}, {}, new AbortController().signal);`,
  );
  const caller = spawn(process.execPath, [join(folder, 'caller.mjs')], { stdio: 'ignore' });
  onTestFinished(() => void caller.kill('SIGKILL'));
  const pid = await pidIn(join(folder, 'pid'));
  expect(isRunning(pid)).toBe(true);
  caller.kill('SIGKILL');
  await expect.poll(() => isRunning(pid), { timeout: 30_000 }).toBe(false);
});

test('a module whose file has changed is off until it is trusted again', async () => {
  const office = await newOffice();
  await office.modules.install('budget', BUDGET);
  appendFileSync(join(office.engine.dir, 'extensions', 'budget.mjs'), '\n// edited');
  const instance = await office.start();
  expect(await office.queue()).toMatchObject(failing('its file has changed'));
  await office.modules.trust('budget');
  await office.wait(5);
  expect(await office.fieldsOf(instance)).toMatchObject({ remaining: 87.5 });
});

const copied = (dir) => {
  cpSync(dir, `${dir}-copy`, { recursive: true });
  return `${dir}-copy`;
};
const restored = (dir) => {
  const backup = copied(dir);
  rmSync(dir, { recursive: true });
  renameSync(backup, dir);
  return dir;
};
const openedByAnother = (dir) => {
  vi.stubEnv('LIUZHUAN_DATA', `${dir}-their-data`);
  return dir;
};

test.each([
  ['copied', copied],
  ['restored in place', restored],
  ['opened by another user', openedByAnother],
])('modules are off in a workspace that was %s, until trusted', async (_, move) => {
  const first = await newOffice();
  await first.modules.install('budget', BUDGET);
  await first.engine.close();
  const office = await openOffice(move(first.engine.dir));
  const instance = await office.start();
  expect(await office.queue()).toMatchObject(failing('not trusted in this copy'));
  expect(await office.modules.list()).toMatchObject([{ state: 'untrusted' }]);
  await office.modules.trust('budget');
  await office.wait(5);
  expect(await office.fieldsOf(instance)).toMatchObject({ remaining: 87.5 });
});

test('a name is never a path, and a removed module is gone', async () => {
  const { modules } = await newOffice();
  await expect(modules.install('../budget', BUDGET)).rejects.toThrow('cannot name an extension');
  await modules.install('预算', BUDGET);
  await modules.remove('预算');
  expect(await modules.list()).toEqual([]);
  await expect(modules.trust('预算')).rejects.toThrow('no module "预算"');
});
