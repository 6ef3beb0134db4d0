import { randomInt } from 'node:crypto';
import { sql } from 'kysely';
import { reportingViews } from './001-views.ts';
import { createTable, type Migration, type TableDefinition } from './migration.ts';

const DOING = 'standing = 3 and "endedAt" is null';
const DONE = 'standing = 3 and "endedAt" is not null';

export const TABLES: Record<string, TableDefinition> = {
  T_Instance: {
    columns: {
      id: 'id',
      family: 'id?',
      flow: 'id',
      version: 'int',
      state: 'id',
      outcome: 'name?',
      title: 'text',
      urgency: 'id',
      secrecy: 'int',
      businessKey: 'id?',
      documentNumber: 'text?',
      starter: 'id',
      startedAt: 'long',
      updatedAt: 'long',
      endedAt: 'long?',
      revision: 'int',
      body: 'text',
    },
    key: ['id'],
    rewritten: true,
    indexes: {
      family: { on: ['family'], where: 'family is not null' },
      flow: { on: ['flow', 'id'] },
      started: { on: ['startedAt', 'id'] },
      voided: { on: ['id'], where: `state = 'voided'` },
      urgent: { on: ['urgency', 'id'], where: `urgency <> 'normal'` },
      open: { on: ['id', 'flow', 'state', 'starter'], where: '"endedAt" is null' },
      business: { on: ['businessKey', 'flow'], where: `"businessKey" is not null and state <> 'voided'`, unique: true },
    },
  },
  T_SeatPage: {
    columns: { instance: 'id', visit: 'int', page: 'int', seats: 'text' },
    key: ['instance', 'visit', 'page'],
    rewritten: true,
  },
  T_Step: {
    columns: { instance: 'id', step: 'int', caller: 'name?', entry: 'text', record: 'text' },
    key: ['instance', 'step'],
    appendOnly: true,
  },
  T_WorkItem: {
    columns: {
      instance: 'id',
      number: 'int',
      person: 'id',
      status: 'id',
      capacity: 'id?',
      sender: 'id?',
      since: 'long',
    },
    key: ['instance', 'number'],
    clustered: true,
    indexes: { person: { on: ['person', 'since', 'instance', 'number'] } },
  },
  T_Participant: {
    columns: { instance: 'id', person: 'id', standing: 'int', lastSend: 'int', at: 'long', endedAt: 'long?' },
    key: ['instance', 'person'],
    clustered: true,
    indexes: {
      doing: { on: ['person', 'at', 'instance'], where: DOING },
      done: { on: ['person', 'endedAt', 'instance'], where: DONE },
      unsent: { on: ['person', 'instance'], where: 'standing < 3 and "endedAt" is not null' },
    },
  },
  T_Mail: {
    columns: {
      id: 'id',
      instance: 'id',
      person: 'id',
      kind: 'id',
      step: 'int',
      at: 'long',
      from: 'id?',
      note: 'text?',
      turn: 'int?',
      unit: 'id?',
      opened: 'id?',
      hide: 'text?',
      readAt: 'long?',
      refusal: 'text?',
    },
    key: ['id'],
    indexes: {
      person: { on: ['person', 'at', 'id'] },
      unread: { on: ['person', 'at', 'id'], where: '"readAt" is null' },
      instance: { on: ['instance', 'person'] },
    },
  },
  T_Command: {
    columns: { id: 'id', caller: 'name', digest: 'id', result: 'id', at: 'long', answer: 'text?' },
    key: ['id', 'caller'],
  },
  T_Queue: {
    columns: {
      id: 'long',
      kind: 'id',
      instance: 'id?',
      state: 'id',
      attempts: 'int',
      storedAt: 'long',
      dueAt: 'long?',
      errors: 'text',
      refusal: 'text?',
      engine: 'id?',
      body: 'text',
    },
    key: ['id'],
    indexes: { state: { on: ['state', 'id'] }, instance: { on: ['instance'] } },
  },
  T_Deadline: {
    columns: { instance: 'id', visit: 'int', at: 'long' },
    key: ['instance', 'visit'],
    clustered: true,
    indexes: { at: { on: ['at'] } },
  },
  T_Counter: {
    columns: { series: 'name', company: 'id', year: 'int', last: 'int' },
    key: ['series', 'company', 'year'],
    clustered: true,
  },
  T_Number: {
    columns: { series: 'name', company: 'id', year: 'int', number: 'int', text: 'text', instance: 'id', at: 'long' },
    key: ['series', 'company', 'year', 'number'],
    clustered: true,
    indexes: {
      instance: { on: ['instance'] },
      at: { on: ['at', 'instance'] },
      series: { on: ['series', 'at', 'number', 'instance'] },
    },
  },
  T_File: {
    columns: {
      instance: 'id',
      zone: 'id',
      path: 'name',
      name: 'text',
      content: 'id',
      size: 'long',
      department: 'id?',
      fileClass: 'text?',
      at: 'long',
    },
    key: ['instance', 'zone', 'path'],
  },
  T_Folder: {
    columns: {
      zone: 'id',
      parent: 'id',
      name: 'name',
      path: 'text',
      instance: 'id?',
      files: 'long',
      bytes: 'long',
      at: 'long',
    },
    key: ['zone', 'parent', 'name'],
    clustered: true,
    indexes: { instance: { on: ['zone', 'instance'], where: 'instance is not null' } },
  },
  T_Flow: {
    columns: { key: 'id', version: 'int', publishedAt: 'long', publishedBy: 'name?', body: 'text', source: 'text' },
    key: ['key', 'version'],
  },
  T_Draft: {
    columns: { key: 'id', updatedAt: 'long', updatedBy: 'name?', body: 'text' },
    key: ['key'],
  },
  T_Record: { columns: { key: 'id', revision: 'int', body: 'text' }, key: ['key'] },
  T_Token: {
    columns: { id: 'id', hash: 'id', role: 'id', name: 'name', createdAt: 'long', revokedAt: 'long?' },
    key: ['id'],
    indexes: { hash: { on: ['hash'], unique: true } },
  },
  T_Entry: { columns: { kind: 'id', name: 'name', updatedAt: 'long', body: 'text' }, key: ['kind', 'name'] },
  T_Capture: {
    columns: { id: 'long', at: 'long', kind: 'id', instance: 'id', body: 'text' },
    key: ['id'],
    indexes: { instance: { on: ['instance'] } },
  },
  T_Delivery: {
    columns: {
      id: 'long',
      at: 'long',
      channel: 'id',
      event: 'id',
      recipient: 'id',
      instance: 'id?',
      error: 'text?',
      errorZh: 'text?',
    },
    key: ['id'],
    indexes: { at: { on: ['at'] } },
  },
  T_Audit: {
    columns: {
      id: 'long',
      at: 'long',
      actor: 'id?',
      credential: 'name?',
      action: 'id',
      subject: 'text?',
      detail: 'text?',
    },
    key: ['id'],
    appendOnly: true,
  },
  T_Engine: {
    columns: { id: 'id', host: 'name', pid: 'int', startedAt: 'long', seenAt: 'long', waiting: 'int', decided: 'long' },
    key: ['id'],
  },
  T_Change: { columns: { id: 'long', body: 'text' }, key: ['id'] },
  T_Tally: { columns: { name: 'id', value: 'long' }, key: ['name'], clustered: true },
};

export const createTables: Migration = async (db, dialect) => {
  for (const [name, definition] of Object.entries(TABLES)) await createTable(db, dialect, name, definition);
  const views = {
    // With `not exists`, SQLite reads all of a person's work items for each row: 2.5 s for a person with 12,000.
    V_Doing: sql`select person, "at", instance from "T_Participant" p where ${sql.raw(DOING)}
      and person not in (select w.person from "T_WorkItem" w where w.instance = p.instance)`,
    V_Done: sql`select person, "endedAt" as "at", instance from "T_Participant" where ${sql.raw(DONE)}`,
    ...reportingViews(dialect),
  };
  for (const [name, select] of Object.entries(views)) {
    for (const statement of dialect.readOnlyView(name, select)) await statement.execute(db);
  }
  await db
    .insertInto('T_Tally')
    .values([
      { name: 'schema', value: 0 },
      { name: 'applied', value: 0 },
      { name: 'turn', value: 0 },
      { name: 'workspace', value: randomInt(2 ** 47) },
    ])
    .execute();
};
