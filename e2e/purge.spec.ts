import { globSync } from 'node:fs';
import { join } from 'node:path';
import { createWorkspace } from '../src-main/api/create.ts';
import { openHost } from '../src-main/api/host.ts';
import { ManualClock } from '../src-main/engine/clock.ts';
import { openScreen } from './steps/designer.ts';
import { expect, test } from './support/app.ts';

const FLOW = `format: liuzhuan.flow/1
key: note
statuses: [{ key: draft, kind: start }, { key: done, kind: end, archive: false }]
disposals: [{ key: drop, from: draft, to: done }]`;
const DAY = 86_400_000;

test('a purge shows what it would take, and takes that', async ({ app }) => {
  // No file can be made older than it is, so this engine's clock goes forward instead.
  const [dir, clock] = [join(app.folder, 'office'), new ManualClock(Date.now())];
  await createWorkspace(dir, { sample: false, owner: '张伟' });
  const host = await openHost(dir, { clock });
  try {
    const { flows, files, commands } = host.client();
    await flows.publish({ files: [{ name: 'note', text: FLOW }] });
    const upload = async (text: string) => (await files.upload({ file: new File([text], 'a') })).content;
    for (let number = 1; number <= 12; number++) {
      const attachments = [{ name: '草稿.txt', content: await upload('稿'.repeat(number * 1_000)) }];
      const title = `关于${'进一步加强'.repeat(number)}值班工作的通知`;
      await commands.submit({
        id: `c${number}`,
        actor: 'owner',
        action: 'start',
        flow: 'note',
        title,
        attachments,
        disposal: 'drop',
      });
    }
    await upload('x'.repeat(2_048));
    await clock.advanceTo(clock.now() + 31 * DAY, host.engine.idle);

    const page = await app.browse(await (await host.serveHttp({ port: 0 })).signInLink(), 'office');
    const dialog = page.getByRole('dialog');
    const open = () => page.getByRole('button', { name: 'Purge', exact: true }).click();
    await openScreen(page, 'File zones');
    await open();
    await expect(dialog).toContainText(/1 unused upload is deleted for good.*12 instances leave .* Files: 24/);
    await expect(dialog.getByRole('listitem')).toHaveCount(12);
    await dialog.getByRole('button', { name: 'Purge now' }).click();
    await expect(page.getByText(/Purged: 2.* freed/)).toBeVisible();
    await host.engine.idle();
    expect(globSync('{Temp,backup}/**/草稿.txt', { cwd: dir })).toEqual([]);
    expect(globSync('Store/??/*', { cwd: dir })).toHaveLength(12);
    await open();
    await expect(dialog).toContainText('There is nothing to purge');
    await page.close();
    // The tree asks once more for the open folders that have gone.
    expect(app.errors.splice(0).filter((error) => !error.includes('404'))).toEqual([]);
  } finally {
    await host.close();
  }
});
