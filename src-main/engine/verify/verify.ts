import { resolve } from 'node:path';
import { hasEnded } from '../../core/instance.ts';
import { instanceProblems } from '../../core/invariants.ts';
import { prefixed, WordedError } from '../../core/words.ts';
import type { Session } from '../../store/bulk.ts';
import { sqlite, sqliteDamage } from '../../store/dialects/sqlite.ts';
import { FamilyRows } from '../../store/family-rows.ts';
import { stepOf } from '../../store/instances.ts';
import { MIGRATIONS } from '../../store/migrations/migrate.ts';
import { readPublished } from '../../store/published.ts';
import { readSettings } from '../../store/settings.ts';
import type { Db } from '../../store/tables.ts';
import { inspectWorkspace } from '../../store/workspace.ts';
import { messageOf, WorkspaceError } from '../../store/workspace-error.ts';
import { commandProblems } from './commands.ts';
import { FileChecker } from './files.ts';
import { instanceFindings } from './instance.ts';
import { orphanedFiles } from './orphans.ts';
import { readPage } from './page.ts';
import { type Finding, type Problem, problem } from './problem.ts';
import { numberProblems, orphanProblems } from './tables.ts';

const AT_ONCE = 200;

export interface Verification {
  instances: number;
  problems: Problem[];
}

export type Progress = (checked: number, total: number) => void;

/** `inZones` is kept apart, since a running engine may have moved those files meanwhile. */
async function verifyRows(session: Session, files: FileChecker, progress?: Progress) {
  const { db } = session;
  const { flows } = await readPublished(db);
  const world = { flow: (key: string, version = 0) => flows.get(key)?.[version - 1] };
  const { total } = await db
    .selectFrom('T_Instance')
    .select(({ fn }) => fn.countAll<number>().as('total'))
    .executeTakeFirstOrThrow();
  const problems: Problem[] = [];
  const inZones: { id: string; revision: number; found: Problem[] }[] = [];
  const logged = { sent: 0, system: 0 };
  for (let after = '', checked = 0; checked < total; checked += AT_ONCE) {
    const rows = await db
      .selectFrom('T_Instance')
      .selectAll()
      .where('id', '>', after)
      .orderBy('id')
      .limit(AT_ONCE)
      .execute();
    const family = new FamilyRows(session);
    for (const stored of await readPage(session, rows)) {
      const {
        instance,
        row: { id, revision },
      } = stored;
      const findings: Finding[] = [];
      for (const { caller } of stored.T_Step) if (caller !== null) logged[caller ? 'sent' : 'system']++;
      try {
        if (!instance) throw new WordedError('its body is not that of an instance', '所存内容不是流程实例');
        const history = { instance, steps: stored.T_Step.map(stepOf) };
        const own = await family.run(() => instanceProblems(instance, family, world));
        findings.push(
          ...own.map((words): Finding => [hasEnded(instance) ? 3 : 2, words]),
          ...instanceFindings(history, stored),
        );
        problems.push(...(await files.inStore(history)));
        const found = await files.inZones(history, world.flow(instance.flow, instance.version), stored);
        if (found.length > 0) inZones.push({ id, revision, found });
      } catch (error) {
        findings.push([0, prefixed('it cannot be read: ', '无法读取：', error).words]);
      }
      for (const [invariant, words] of findings) problems.push(problem(invariant, words, { instance: id }));
      after = id;
    }
    progress?.(checked + rows.length, total);
  }
  const others = [await commandProblems(session, logged), await numberProblems(db), await orphanProblems(db)];
  return { instances: total, problems: [problems, ...others].flat(), inZones };
}

async function isUnchanged(db: Db, id: string, revision: number): Promise<boolean> {
  const row = await db.selectFrom('T_Instance').select('revision').where('id', '=', id).executeTakeFirst();
  return row?.revision === revision;
}

/**
 * Checks the database, as of one moment, and the files against every invariant. It needs no lock and changes nothing,
 * so it can run beside the engine, though not on its thread. Throws `WorkspaceError` if it cannot begin.
 */
export async function verifyWorkspace(folder: string, progress?: Progress): Promise<Verification> {
  const dir = resolve(folder);
  const site = { dir, settings: await readSettings(dir) };
  const files = new FileChecker(site);
  return inspectWorkspace(dir, async (db, version, dialect) => {
    if (version < MIGRATIONS.length) throw new WorkspaceError('older', dir);
    const damage =
      dialect === sqlite ? await sqliteDamage(db, 'integrity_check').catch((error) => [messageOf(error)]) : [];
    if (damage.length > 0) {
      return {
        instances: 0,
        problems: damage.map((cause) =>
          problem(0, { en: `the database is damaged: ${cause}`, zh: `数据库已损坏：${cause}` }),
        ),
      };
    }
    const { instances, problems, inZones } = await db
      .transaction()
      .execute((db) => verifyRows({ db, dialect }, files, progress));
    for (const { id, revision, found } of inZones) {
      // The files of an instance that has moved on since that moment were right to differ.
      if (await isUnchanged(db, id, revision)) problems.push(...found);
    }
    return { instances, problems: [...problems, ...(await orphanedFiles(site, db))] };
  });
}
