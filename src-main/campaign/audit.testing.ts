import assert from 'node:assert/strict';
import { hash } from 'node:crypto';
import { readAnswer } from '../engine/answer.ts';
import { verifyWorkspace } from '../engine/verify/verify.ts';
import { readSettings } from '../store/settings.ts';
import { closeReader, openReader } from '../store/workspace.ts';
import { Contents } from '../zones/contents.ts';
import { isFinal } from './ledger.testing.ts';

const AT_ONCE = 100;

const inPages = (list) =>
  Array.from({ length: Math.ceil(list.length / AT_ONCE) }, (_, page) => list.slice(page * AT_ONCE).slice(0, AT_ONCE));

async function reading(dir, read) {
  const db = await openReader(dir);
  return read(db).finally(() => closeReader(db));
}

export async function checkInvariants({ dir }) {
  assert.deepEqual((await verifyWorkspace(dir)).problems, []);
}

/** Whatever has been answered since the last check is in the database, with the answer that was given. */
export async function checkAnswered({ dir, ledger }) {
  const heard = [...ledger.unchecked].map((entry) => ({ entry, id: entry.command.id, fate: entry.fate }));
  ledger.unchecked.clear();
  await reading(dir, async (db) => {
    for (const page of inPages(heard)) {
      const ids = page.map(({ id }) => id);
      const rows = await db.selectFrom('T_Command').selectAll().where('id', 'in', ids).execute();
      for (const { entry, id, fate } of page) {
        const row = rows.find((one) => one.id === id);
        assert(row, `${id} was answered as ${fate.result}, and is not in the database`);
        if (isFinal(fate)) assert.equal(row.result, fate.result, `${id} was answered as ${fate.result}`);
        if (fate.result === 'applied') assert.deepEqual(readAnswer(row.answer), fate);
        ledger.checked.push(entry);
      }
    }
  });
}

/** Retries the dead letters that the faults made. True once nothing is left to do, and no command is missing. */
export async function hasDrained({ dir, ledger, clients }) {
  const { rows, stored } = await reading(dir, async (db) => ({
    stored: await db.selectFrom('T_Command').select('id').execute(),
    rows: await db.selectFrom('T_Queue').select(['id', 'state']).where('state', '<>', 'refused').execute(),
  }));
  const ids = rows.filter(({ state }) => state === 'dead').map(({ id }) => id);
  if (ids.length > 0) await clients.call('admin', '/queues/retry', { ids });
  return rows.length === 0 && stored.length >= ledger.commands.size;
}

/** Every command is sent once more: each gets its answer again, and the log has the applied ones, once each. */
export async function checkExactlyOnce({ dir, ledger, clients }) {
  const entries = [...ledger.commands.values()];
  for (const [role, own] of Object.entries(Object.groupBy(entries, ({ role }) => role))) {
    for (const page of inPages(own)) await clients.sendTogether(role, page);
  }
  assert.deepEqual(
    entries.filter(({ fate }) => !isFinal(fate)),
    [],
  );
  const steps = await reading(dir, (db) => db.selectFrom('T_Step').selectAll().where('caller', '<>', '').execute());
  const logged = steps.map(({ instance, step, entry }) => `${JSON.parse(entry).command} is ${instance} step ${step}`);
  const applied = entries
    .filter(({ fate }) => fate.result === 'applied')
    .map(({ command, fate }) => `${command.id} is ${fate.instance} step ${fate.revision}`);
  assert.deepEqual(logged.sort(), applied.sort());
}

/** Each answered upload has its bytes, and each attachment of an applied command can be downloaded. */
export async function checkFiles({ dir, ledger, clients }) {
  const contents = new Contents({ dir, settings: await readSettings(dir) });
  for (const content of ledger.uploads.keys()) {
    const blob = await contents.open(content);
    assert.equal(blob && hash('sha256', await blob.bytes()), content, 'an answered upload has lost its bytes');
  }
  for (const { command, fate } of ledger.commands.values()) {
    const content = command.attachments?.[0].content;
    if (!content || fate.result !== 'applied') continue;
    const bytes = await clients.call('admin', `/instances/${fate.instance}/files/${content}`);
    assert(Buffer.isBuffer(bytes), `the attachment of ${command.id}: ${bytes.message}`);
    assert.equal(hash('sha256', bytes), content);
  }
}
