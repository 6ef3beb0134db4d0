import { admin } from '../access/rules.ts';

export const engines = {
  list: admin
    .route({ method: 'GET', path: '/engines', summary: 'The engines on the database server; none for SQLite' })
    .handler(async ({ context: { services } }) => {
      const { db, id, catalog } = services.engine;
      const rows = await db.selectFrom('T_Engine').selectAll().orderBy('id').execute();
      return { database: catalog.settings.database, engines: rows.map((row) => ({ ...row, self: row.id === id })) };
    }),
};
