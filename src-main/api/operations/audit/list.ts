import type { Language } from '../../../core/words.ts';
import type { Viewpoint } from '../../../engine/diagnosis/survey.ts';
import { readPublished } from '../../../store/published.ts';
import { type AuditFilter, auditRows } from '../../../store/reads/audit.ts';
import type { Page, Paging } from '../../../store/reads/page.ts';
import type { Db } from '../../../store/tables.ts';
import { withoutNulls } from '../../summary.ts';
import { type AuditText, textOf } from './text.ts';

const SEARCHED_AT_ONCE = 1_000;

type Row = Awaited<ReturnType<typeof auditRows>>['items'][number];
export type AuditEntry = ReturnType<typeof entryOf>;

function entryOf({ title, secrecy, detail, ...row }: Row, clearance: number) {
  const cleared = (secrecy ?? 0) <= clearance;
  return {
    ...withoutNulls(row),
    document: secrecy === null ? undefined : { title: cleared ? title : null },
    detail: cleared && detail !== null ? (JSON.parse(detail) as unknown) : undefined,
  };
}

function hasWords(entry: AuditEntry, { facts, ...shown }: AuditText, words: string[]): boolean {
  const codes = [entry.action, entry.actor, entry.credential, entry.subject];
  const said = [...codes, ...Object.values(shown), ...facts.flatMap(Object.values)].join('\n').toLowerCase();
  return words.every((word) => said.includes(word));
}

/** The search reads each entry as the admin would, so it finds what they see and nothing that is withheld from them. */
export async function audit(
  db: Db,
  query: Viewpoint & AuditFilter & Paging & { search?: string; language?: Language },
): Promise<Page<AuditEntry & { text?: AuditText }>> {
  const { language, limit, clearance, site } = query;
  const words = query.search?.toLowerCase().match(/\S+/g) ?? [];
  const reader = { ...(await readPublished(db)), language: language ?? 'en', timeZone: site.settings.timeZone };
  const items: (AuditEntry & { text?: AuditText })[] = [];
  let { after } = query;
  do {
    const page = await auditRows(db, { ...query, after, limit: words.length > 0 ? SEARCHED_AT_ONCE : limit + 1 });
    for (const row of page.items) {
      const entry = entryOf(row, clearance);
      const text = textOf(entry, reader);
      if (!hasWords(entry, text, words)) continue;
      if (items.length === limit) return { items, last: items.slice(-1).map(({ id }) => id) };
      items.push(language ? { ...entry, text } : entry);
    }
    after = page.last;
  } while (after);
  return { items };
}
