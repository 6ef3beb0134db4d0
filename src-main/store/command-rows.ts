import { sql } from 'kysely';
import { bulkInsert, bulkSelect, bulkUpdate, fixedWrite } from './bulk.ts';

export const selectCommands = bulkSelect((db, ids: string[]) =>
  db.selectFrom('T_Command').select(['id', 'caller', 'digest', 'result', 'answer']).where('id', 'in', ids),
);

export const insertCommands = bulkInsert('T_Command', ['id', 'caller', 'digest', 'result', 'answer', 'at']);

export const updateCommands = bulkUpdate('T_Command', ['result', 'answer', 'at'], ['id', 'caller']);

export const selectQueueStates = bulkSelect((db, ids: number[]) =>
  db.selectFrom('T_Queue').select(['id', 'state', 'engine']).where('id', 'in', ids),
);

export const selectUrgencies = bulkSelect((db, ids: string[]) =>
  db.selectFrom('T_Instance').select(['id', 'urgency']).where('id', 'in', ids),
);

export const countApplied = fixedWrite<[count: number]>((db) =>
  db
    .updateTable('T_Tally')
    .set((row) => ({ value: row('value', '+', 0) }))
    .where('name', '=', sql.lit('applied')),
);
