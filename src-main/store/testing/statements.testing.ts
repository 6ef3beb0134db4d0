// Once imported, writes down in T-SQL each query that the product compiles for SQLite or PostgreSQL in this thread.
import { randomUUID } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { createQueryId, SqliteQueryCompiler } from 'kysely';
import { PostgresCompiler, postgres } from '../dialects/postgres.ts';
import { sqlite } from '../dialects/sqlite.ts';
import { SqlServerCompiler, sqlServer } from '../dialects/sqlserver.ts';

/** What only one dialect sends. The tests of the SQL Server dialect write down its counterparts. */
const PARTICULAR = /\.test(ing)?\.ts|dialects.sqlite\.ts|store.(migrations.|server-workspace)|introspector/;
const OF_KYSELY = /node_modules.kysely(?!.*introspector)|statements\.testing|<anonymous>\)/;

const folder = process.env.LIUZHUAN_TEST_STATEMENTS;
const name = randomUUID();
const seen = new Set();
const particular = new WeakSet();

export function writeDown(statement) {
  if (folder) appendFileSync(join(folder, name), `${JSON.stringify(statement)}\n`);
}

const translate = (node) => writeDown(new SqlServerCompiler().compileQuery(node, createQueryId()).sql);

function caller() {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 30;
  const frames = new Error().stack.split('\n').slice(1);
  Error.stackTraceLimit = stackTraceLimit;
  return frames.find((frame) => !OF_KYSELY.test(frame)) ?? '';
}

for (const Compiler of [SqliteQueryCompiler, PostgresCompiler]) {
  const { compileQuery } = Compiler.prototype;
  Compiler.prototype.compileQuery = function (node, id) {
    const compiled = compileQuery.call(this, node, id);
    if (particular.has(node) || compiled.sql.includes('T_SelfTest') || seen.has(compiled.sql)) return compiled;
    seen.add(compiled.sql);
    // Built queries are portable wherever they are sent from; raw ones and definitions may not be.
    if (/^(Select|Insert|Update|Delete)QueryNode$/.test(node.kind) && !/introspector/.test(caller())) translate(node);
    else if (!PARTICULAR.test(caller()) && !compiled.sql.startsWith('vacuum')) translate(node);
    return compiled;
  };
}

for (const dialect of [sqlite, postgres]) {
  for (const method of ['insertRows', 'updateRows', 'deleteRows']) {
    const own = dialect[method];
    dialect[method] = (...given) => {
      translate(sqlServer[method](...given.with(-2, 2)).toOperationNode());
      const statement = own(...given);
      particular.add(statement.toOperationNode());
      return statement;
    };
  }
}
