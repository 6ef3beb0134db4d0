import type { Change, MailKind } from '../../core/decision.ts';
import { hasEnded } from '../../core/instance.ts';
import type { Happening, NoticeEvent } from './schema.ts';

/** What one step gives notice of. A document that an import brings in is no news. */
export function happeningsOf({ before, after, step: { entry }, opened, closed, mail }: Change): Happening[] {
  if (entry.imported) return [];
  const { at, actor: from } = entry;
  const happenings: Happening[] = [];
  function add(event: NoticeEvent, rows: readonly { instance: string; person: string }[]): void {
    for (const [instance, own] of Map.groupBy(rows, (row) => row.instance))
      happenings.push({ event, instance, at, from, people: [...new Set(own.map(({ person }) => person))] });
  }
  const mailed = (wanted: MailKind) => mail.filter(({ kind }) => kind === wanted);

  add(
    'work',
    opened.filter(({ person }) => person !== from),
  );
  add('urge', mailed('urge'));
  add('deadline', [...mailed('reminder'), ...(entry.action === 'deadline' ? closed : [])]);
  if (hasEnded(after) && !(before && hasEnded(before))) {
    // The starter of a sub-flow hears when the whole document ends.
    const people = after.origin?.kind === 'child' ? [] : [after.starter.person];
    happenings.push({ event: 'end', instance: after.id, at, from, people, state: after.state, outcome: after.outcome });
  }
  return happenings;
}
