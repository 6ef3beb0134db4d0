import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { run } from '../../scripts/lib/processes.js';
import { cli } from '../../scripts/lib/project.js';

/** Makes once a run what each test's app would otherwise make for itself: the sample, and the engine's compiled code. */
export default async function share() {
  const folder = mkdtempSync(join(tmpdir(), 'liuzhuan-shared-'));
  process.env.NODE_COMPILE_CACHE = join(folder, 'code');
  process.env.LIUZHUAN_TEST_SAMPLE = join(folder, 'sample');
  await run(process.execPath, [cli, 'init', process.env.LIUZHUAN_TEST_SAMPLE, '--sample'], { stdio: 'pipe' });
  return () => rmSync(folder, { recursive: true, force: true });
}
