import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { electronFlags } from '../scripts/lib/electron.js';
import { LIMITS } from '../src-main/core/limits.ts';
import { built, expect, test } from './support/app.ts';
import { succeed } from './support/processes.ts';

test('a file given to a second launch that is missing or too large is refused in the first', async ({ app, page }) => {
  const args = [...electronFlags, built('desktop.js')];
  const open = (file) =>
    succeed(process.env.LIUZHUAN_TEST_ELECTRON, [...args, file], { env: app.env, cwd: app.folder });
  const told = await app.electron.evaluateHandle(({ dialog }) => {
    const boxes = [];
    dialog.showMessageBox = async (_window, { message, detail }) => boxes.push({ message, detail });
    return boxes;
  });

  await open('没有 这个.flow.yaml');
  await expect
    .poll(() => told.jsonValue())
    .toEqual([{ message: 'The file could not be read', detail: expect.stringContaining('没有 这个.flow.yaml') }]);

  writeFileSync(join(app.folder, 'huge.flow.yaml'), '#'.repeat(2 * LIMITS.fileSize));
  await open('huge.flow.yaml');
  await expect(page.getByRole('alert')).toContainText('larger than the limit of 5 MB');
});
