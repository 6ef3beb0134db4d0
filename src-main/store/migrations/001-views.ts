import { type RawBuilder, sql } from 'kysely';
import type { ColumnType, Dialect } from '../dialects/dialect.ts';

type Sql = RawBuilder<unknown>;

const refs = (table: string, names: string) => sql.join(names.split(' ').map((name) => sql.id(table, name)));
/** Something to join a JSON value's rows to, in a subquery that reads no table. */
const ONE_ROW = sql`(select 1 as one) as one`;

const INSTANCE =
  'flow version state outcome title urgency secrecy businessKey documentNumber starter startedAt updatedAt endedAt';
const ATTACHMENT: Record<string, [ColumnType, string]> = {
  attachment: ['id', 'id'],
  name: ['text', 'name'],
  kind: ['name', 'kind'],
  size: ['long', 'size'],
  content: ['id', 'content'],
  addedBy: ['id', 'addedBy'],
  addedAt: ['long', 'addedAt'],
};
const STEP: Record<string, [ColumnType, string]> = {
  at: ['long', 'at'],
  action: ['id', 'action'],
  actor: ['id', 'actor'],
  actorName: ['name', 'who.name'],
  department: ['name', 'who.department'],
  onBehalfOf: ['id', 'onBehalfOf.id'],
  status: ['id', 'status'],
  disposal: ['id', 'disposal'],
  opinion: ['text', 'opinion'],
  command: ['id', 'command'],
};

/** The views for reports, by name. docs/data.md describes them. */
export function reportingViews({ jsonValue, jsonMembers, jsonElements, jsonText }: Dialect): Record<string, Sql> {
  const picked = (json: Sql, columns: typeof STEP) =>
    sql.join(
      Object.entries(columns).map(
        ([name, [type, path]]) => sql`${jsonValue(json, path.split('.'), type)} as ${sql.id(name)}`,
      ),
    );
  const key = (alias: string) => jsonText(alias, 'key');
  const value = (alias: string) => jsonText(alias, 'value');
  const idOf = (alias: string) => jsonValue(value(alias), ['id'], 'id');

  /** `source` names a row `x` with an instance and a step. Each step `s` up to that one is joined to it. */
  const upTo = (source: Sql) => sql`${source} join "T_Step" s on s.instance = x.instance and s.step <= x.step`;
  const since = (comparison: string, rows: Sql, test: Sql) => sql`exists (select 1 from "T_Step" l ${rows}
    where l.instance = s.instance and l.step ${sql.raw(comparison)} s.step and l.step <= x.step and ${test})`;

  function fieldsAsOf(columns: Sql, source: Sql, condition: Sql): Sql {
    // What a branch set for itself counts only in its own step; after that, what stood outside the split.
    const outside = sql`from ${ONE_ROW} ${jsonMembers(sql`s.entry`, ['outside'], 'o')} where ${key('o')} = ${key('f')}`;
    return sql`select ${columns}, ${key('f')} as field, case when s.step < x.step and exists (select 1 ${outside})
      then (select ${value('o')} ${outside}) else ${value('f')} end as "value", s.step as "changedIn"
      from ${upTo(source)} ${jsonMembers(sql`s.entry`, ['fields'], 'f')} where ${condition}
      and not ${since('>', jsonMembers(sql`l.entry`, ['fields'], 'g'), sql`${key('g')} = ${key('f')}`)}`;
  }

  function attachmentsAsOf(columns: Sql, source: Sql, condition: Sql): Sql {
    const later = (list: string) => jsonElements(sql`l.entry`, ['attachments', list], 'g');
    return sql`select ${columns}, ${picked(value('a'), ATTACHMENT)}
      from ${upTo(source)} ${jsonElements(sql`s.entry`, ['attachments', 'added'], 'a')} where ${condition}
      and not ${since('>', later('added'), sql`${idOf('g')} = ${idOf('a')}`)}
      and not ${since('>=', later('removed'), sql`${value('g')} = ${idOf('a')}`)}`;
  }

  function steps(name: string, condition: Sql): Record<string, Sql> {
    const source = sql`"T_Step" x join "T_Instance" i on i.id = x.instance`;
    const columns = refs('x', 'instance step');
    return {
      [name]: sql`select ${columns}, i.flow, ${picked(sql`x.entry`, STEP)} from ${source} where ${condition}`,
      [`${name}Field`]: fieldsAsOf(columns, source, condition),
      [`${name}Attachment`]: attachmentsAsOf(columns, source, condition),
    };
  }

  const letter = sql`x.id as mail, x.instance`;
  const shows = (name: Sql) => sql`x.kind <> 'refused'
    and not exists (select 1 from ${ONE_ROW} ${jsonElements(sql`x.hide`, [], 'h')} where ${value('h')} = ${name})`;

  return {
    V_Instance: sql`select i.id as instance, coalesce(i.family, i.id) as family, ${refs('i', INSTANCE)}
      from "T_Instance" i`,
    V_InstanceField: sql`select i.id as instance, ${key('f')} as field, ${value('f')} as "value"
      from "T_Instance" i ${jsonMembers(sql`i.body`, ['fields'], 'f')}`,
    V_InstanceAttachment: sql`select i.id as instance, ${picked(value('a'), ATTACHMENT)}
      from "T_Instance" i ${jsonElements(sql`i.body`, ['attachments'], 'a')}`,
    V_Log: sql`select i.id as instance, ${refs('i', 'flow version title state starter startedAt endedAt')},
      i.revision as steps, ${picked(sql`s.entry`, { lastAt: ['long', 'at'], lastAction: ['id', 'action'], lastActor: ['id', 'actor'] })}
      from "T_Instance" i join "T_Step" s on s.instance = i.id and s.step = i.revision`,
    ...steps('V_RunningStep', sql`i."endedAt" is null`),
    ...steps('V_EndedStep', sql`i."endedAt" is not null`),
    V_Todo: sql`select ${refs('w', 'person instance number status capacity sender since')}, ${refs('i', 'flow title urgency')}
      from "T_WorkItem" w join "T_Instance" i on i.id = w.instance`,
    V_Mail: sql`select ${letter}, ${refs('x', 'person kind step at')}, x."from" as sender, ${refs('x', 'note unit readAt')},
      i.title from "T_Mail" x join "T_Instance" i on i.id = x.instance where x.kind <> 'refused'`,
    V_MailField: fieldsAsOf(letter, sql`"T_Mail" x`, shows(key('f'))),
    V_MailAttachment: attachmentsAsOf(
      letter,
      sql`"T_Mail" x`,
      shows(sql`concat('file:', ${jsonValue(value('a'), ['kind'], 'name')})`),
    ),
  };
}
