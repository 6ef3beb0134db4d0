import type { World } from '../../core/decision.ts';
import type { Instance } from '../../core/instance.ts';
import type { Session } from '../../store/bulk.ts';
import { connect } from '../../store/dialects/servers.ts';
import { sqlite } from '../../store/dialects/sqlite.ts';
import { FamilyRows } from '../../store/family-rows.ts';
import { readPublished } from '../../store/published.ts';
import type { Db } from '../../store/tables.ts';
import { Contents } from '../../zones/contents.ts';
import type { Site } from '../../zones/layout.ts';

const AT_ONCE = 256;

/** What a thread with only a connection needs to be told of the engine and of the admin who asks. */
export interface Viewpoint {
  site: Site;
  now: number;
  clearance: number;
}

export type Outlook = Omit<World, 'lastNumber' | 'businessKeyHolder'>;

export interface Survey {
  session: Session;
  outlook: Outlook;
  clearance: number;
}

export async function openSurvey(db: Db, { site, now, clearance }: Viewpoint): Promise<Survey> {
  const { database, timeZone } = site.settings;
  const { directory, calendar, series, flows } = await readPublished(db);
  const contents = new Contents(site);
  let made = 0;
  return {
    session: { db, dialect: database ? (await connect(database)).dialect : sqlite },
    clearance,
    outlook: {
      ...{ now, timeZone, directory, calendar, admin: false },
      flow: (key, version) => flows.get(key)?.at((version ?? 0) - 1),
      series: (key) => series.find((one) => one.key === key),
      contentSize: (content) => contents.size(content),
      newInstanceId: () => `rehearsed-${++made}`,
    },
  };
}

/** Every unended instance, oldest first, through the index that holds no others. `rows` has its family on demand. */
export async function* openInstances(
  { session }: Survey,
  flow?: string,
): AsyncGenerator<{ instance: Instance; rows: FamilyRows }> {
  for (let after = ''; ; ) {
    const page = await session.db
      .selectFrom('T_Instance')
      .select(['id', 'flow'])
      .where('endedAt', 'is', null)
      .where('id', '>', after)
      .orderBy('id')
      .limit(AT_ONCE)
      .execute();
    // Asked for by flow, the database would walk that flow's whole history instead.
    const ids = page.filter((row) => (flow ?? row.flow) === row.flow).map(({ id }) => id);
    const rows = new FamilyRows(session);
    await rows.loadMembers(ids);
    for (const id of ids) {
      const instance = rows.instance(id);
      if (instance && instance.endedAt === undefined) yield { instance, rows };
    }
    const last = page[AT_ONCE - 1];
    if (!last) return;
    after = last.id;
  }
}

export function summaryRowOf(instance: Instance) {
  const { id, flow, version, title, urgency, secrecy, state, startedAt } = instance;
  const { outcome = null, documentNumber = null, endedAt = null } = instance;
  const heading = { flow, version, title, urgency, secrecy, state, startedAt, outcome, documentNumber, endedAt };
  return { instance: id, starter: instance.starter.person, ...heading };
}
