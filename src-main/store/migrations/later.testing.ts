/** Changes tables and rows, as a later version's migration might. It fails if it is run twice. */
export async function laterMigration(db) {
  await db.schema.createTable('T_Later').addColumn('id', 'integer').execute();
  await db.schema.alterTable('T_Draft').addColumn('later', 'integer').execute();
  await db.deleteFrom('T_Command').execute();
}
