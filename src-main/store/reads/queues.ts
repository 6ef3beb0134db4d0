import { causeOf } from '../causes.ts';
import type { Attempt } from '../queue-rows.ts';
import type { Db, QueueState } from '../tables.ts';
import { type Paging, readPage } from './page.ts';

const AT_ONCE = 2_000;
const MOST_CAUSES = 20;
/** Stands for the cause of everything above the admin's clearance. */
const WITHHELD = 'withheld';

interface Selection {
  state: QueueState;
  clearance: number;
  cause?: string;
  attempts?: number;
  after?: number;
}

/** Oldest first. What has never failed has the cause ''. */
async function* entriesOf(db: Db, { state, clearance, cause: wanted, attempts, after = 0 }: Selection) {
  for (;;) {
    const rows = await db
      .selectFrom('T_Queue as q')
      .leftJoin('T_Instance as i', 'i.id', 'q.instance')
      .select(['q.id', 'q.errors', 'q.refusal', 'q.body', 'i.secrecy'])
      .where('q.state', '=', state)
      .where('q.id', '>', after)
      .$if(attempts !== undefined, (some) => some.where('q.attempts', '=', attempts ?? 0))
      .orderBy('q.id')
      .limit(AT_ONCE)
      .execute();
    for (const { id, errors, refusal, body, secrecy } of rows) {
      const isSecret = Math.max(secrecy ?? 0, JSON.parse(body).command?.secrecy ?? 0) > clearance;
      const latest = (JSON.parse(errors) as Attempt[]).at(-1);
      const cause: string = isSecret ? WITHHELD : refusal ? JSON.parse(refusal).code : causeOf(latest?.error ?? '');
      if (wanted === undefined || cause === wanted)
        yield { id, cause, zh: isSecret || refusal ? undefined : latest?.errorZh };
      after = id;
    }
    if (rows.length < AT_ONCE) return;
  }
}

/** The commonest first. */
export async function queueCauses(db: Db, selection: Selection) {
  const found = new Map<string, { cause: string; causeZh?: string; count: number }>();
  for await (const { cause, zh } of entriesOf(db, selection)) {
    const tally = found.get(cause) ?? { cause, causeZh: zh && causeOf(zh), count: 0 };
    tally.count++;
    found.set(cause, tally);
  }
  return [...found.values()].sort((one, other) => other.count - one.count).slice(0, MOST_CAUSES);
}

export async function queueIds(db: Db, query: Selection & { limit?: number }): Promise<number[]> {
  const ids: number[] = [];
  for await (const { id } of entriesOf(db, query)) {
    ids.push(id);
    if (ids.length === query.limit) break;
  }
  return ids;
}

/** Newest first. */
export function deliveries(db: Db, { failed, ...paging }: Paging & { failed?: boolean }) {
  const query = db
    .selectFrom('T_Delivery as d')
    .leftJoin('T_Instance as i', 'i.id', 'd.instance')
    .selectAll('d')
    .select(['i.title', 'i.secrecy'])
    .$if(failed === true, (some) => some.where('d.error', 'is not', null));
  return readPage(query, [['d.id', 'id']], paging);
}
