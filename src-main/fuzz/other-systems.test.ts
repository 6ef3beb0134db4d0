import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { describe, expect, test } from 'vitest';
import { adoptDump } from '../api/adoption.ts';
import { openOffice } from '../api/office.testing.ts';
import { exportReconciliation, reconcile } from '../api/reconciliation/run.ts';
import { writeFlow } from '../core/flow/file.ts';
import { converted, fixture } from '../interchange/convert/converted.testing.ts';
import { dumpAsDatabase } from '../interchange/osworkflow/dump.testing.ts';
import { httpGateway } from '../reconcile/http-gateway.ts';
import { recordOf, recordSchema, STATES } from '../reconcile/record.ts';
import { BizTable } from '../reconcile/table.ts';
import { temporaryFolder } from '../store/testing/folders.testing.ts';
import { expectClear, projectFiles, TIME_LIMIT } from './fuzz.testing.ts';
import { files } from './mutations.testing.ts';
import { fileOf, fuzzOffice } from './office.testing.ts';

/** An entry that is in already is not looked at again, so only a dry run reads every edit. */
async function fuzzImport(inputs, runs, sourceOf) {
  const office = await openOffice();
  const { engine } = office.host;
  const [flow] = converted(fixture('contract.xml'), 'contract.xml').flows;
  await engine.catalog.publish([{ name: 'contract', text: writeFlow(flow) }], { actor: 'root' });
  const reads = await import('../api/dump-reads.ts');
  const reader = { read: (name, input) => reads[name](engine.db, input) };
  await fuzzOffice(office, inputs, runs, async (input) => {
    const source = { ...sourceOf(input), flows: {}, timeZone: 'UTC', dumpTimeZone: 'Asia/Shanghai' };
    const options = { total: await reader.read('openDump', source), dryRun: true, actor: 'root', by: {} };
    const { report } = (await Array.fromAsync(adoptDump(engine, reader, options))).at(-1);
    for (const { rows, imported, already, skipped } of report.tables) expect(imported + already + skipped).toBe(rows);
    for (const skipped of report.skipped) expectClear(JSON.stringify(skipped));
  });
}

/** Undefined for a file that SQLite finds damaged: a bad index hides rows from any query, and no reader can tell. */
function countRows(file) {
  const database = new Database(file, { readonly: true });
  const ask = (text) => database.prepare(text).pluck().get();
  try {
    return ask('pragma integrity_check') === 'ok' ? ask('select count(*) from BIZ_WF') : undefined;
  } catch (error) {
    if (!error.code.startsWith('SQLITE_CORRUPT')) throw error;
  } finally {
    database.close();
  }
}

describe('every row is accounted for, or there is a clear refusal, in any', TIME_LIMIT, () => {
  test("dump of OSWorkflow's tables", () => {
    const dump = projectFiles('src-main/interchange/fixtures/dump/*.csv');
    return fuzzImport(files(...dump), 30, (file) => ({
      files: dump.map((table) => fileOf(table.name === file.name ? file : table)),
    }));
  });

  test("database of OSWorkflow's", async () => {
    const file = join(temporaryFolder(), 'old.sqlite');
    await fuzzImport(files({ name: 'old.sqlite', bytes: dumpAsDatabase() }), 40, ({ bytes }) => {
      writeFileSync(file, bytes);
      return { database: `sqlite:${file}` };
    });
  });

  test('BIZ_WF, which can then be exported, settled and resubmitted', async () => {
    const office = await openOffice();
    const { db } = office.host.engine;
    const engine = { ...httpGateway(office.url, await office.token('service', 'tax'), 30_000), audit: async () => {} };
    const database = join(temporaryFolder(), 'business.sqlite');
    const table = await BizTable.open(database, { create: true });
    for (const [name, state] of Object.entries(STATES)) {
      const task = { id: name, actor: 'clerk', action: 'start', flow: 'memo', title: '签报', business: { matter: 7 } };
      await table.insert({ ...recordOf(task, 1_000 + state), state, code: name === 'failed' ? 'abandoned' : null });
    }
    await table.close();

    const query = { system: 'tax', database, from: 0, to: Number.MAX_SAFE_INTEGER, logs: [], clearance: 4 };
    const sheet = { action: 'export', format: 'csv', language: 'zh', timeZone: 'UTC' };
    await fuzzOffice(
      office,
      files({ name: 'business.sqlite', bytes: readFileSync(database) }),
      40,
      async ({ bytes }) => {
        writeFileSync(database, bytes);
        const { total, rows } = await reconcile(db, { ...query, action: 'preview' }, engine);
        const count = countRows(database);
        if (count === undefined) return;
        expect(total).toBe(count);
        for (const row of rows) expect(recordSchema.omit({ form: true }).safeParse(row).error).toBeUndefined();
        await exportReconciliation(db, { ...query, ...sheet }, engine);
        const { counts } = await reconcile(db, { ...query, action: 'apply' }, engine);
        expect(counts.settle).toBe(0);
        await reconcile(db, { ...query, action: 'resubmit' }, engine);
      },
    );
  });
});
