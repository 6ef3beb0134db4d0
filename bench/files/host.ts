import { createWorkspace } from '../../src-main/api/create.ts';
import { openHost } from '../../src-main/api/host.ts';
import { closeDb, openSqlite } from '../../src-main/store/dialects/sqlite.ts';
import { databaseFile } from '../../src-main/store/workspace.ts';
import { planOf } from '../../src-main/zones/plan.ts';
import { recordPlan } from '../../src-main/zones/rows.ts';

// The engine that ../files.ts measures, in a process of its own.

const FLOW = `format: liuzhuan.flow/1
key: note
statuses: [{ key: draft, kind: start }, { key: done, kind: end }]
disposals: [{ key: file, from: draft, to: done }]`;
const A_PAGE = 200;

const [dir = '', entries] = process.argv.slice(2);
const idOf = (size: number, index: number) => `${size}-${String(index).padStart(6, '0')}`;

/** Only the rows that the browser reads, written as the outbox writes them. No file is placed. */
async function fillFolder(zone: 'working' | 'archive', size: number) {
  const { writer, reader, dialect } = openSqlite(databaseFile(dir));
  const place: [string, string, string] = ['bench', 'bench', '202701'];
  const attachments = [{ id: '1', name: '正文.docx', content: '0'.repeat(64), size: 1, addedBy: '', addedAt: 0 }];
  const heading = {
    flow: 'note',
    version: 1,
    state: 'draft',
    urgency: 'normal',
    secrecy: 0,
    starter: 'owner',
  } as const;
  await writer.transaction().execute(async (db) => {
    for (let index = 0; index < size; index++) {
      const id = idOf(size, index);
      const row = { ...heading, id, title: `通知 ${index}`, startedAt: 0, updatedAt: 0, revision: 1, body: '{}' };
      await db.insertInto('T_Instance').values(row).execute();
      const effect = { kind: 'files', instance: id, place, attachments, archive: zone === 'archive' } as const;
      await recordPlan({ db, dialect }, effect, planOf(effect, [], 'UTC', 0), 0);
    }
  });
  await closeDb(reader);
  await closeDb(writer);
  return { zone, size, path: place.join('/'), last: idOf(size, size - A_PAGE - 1) };
}

await createWorkspace(dir, { sample: false, owner: 'Bench' });
const folders = [await fillFolder('working', 250), await fillFolder('archive', Number(entries))];
const host = await openHost(dir);
await host.client().flows.publish({ files: [{ name: 'note', text: FLOW }] });
const { token } = await host.client().tokens.create({ role: 'admin' });
const ready = { url: (await host.serveHttp({ port: 0 })).url, token, folders };
export type Ready = typeof ready;

let peak = 0;
setInterval(() => {
  peak = Math.max(peak, process.memoryUsage.rss());
}, 20).unref();
process.on('message', () => {
  process.send?.(peak);
  peak = 0;
});
process.once('disconnect', () => host.close());
process.send?.(ready);
