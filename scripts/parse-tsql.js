// Usage: parse-tsql.js FOLDER. Gives the statements that the tests left there to Microsoft's T-SQL parser.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import plugin from 'prettier-plugin-tsql';

const MAX_PARAMETERS = 2098;
const MAX_ROWS = 1000;
/** A collection that lacks one of these was not made by the whole suite. */
const EXPECTED = [/^create table/, /^create view/, /^update "T_Instance"/, /^select top.*"V_Doing"/s, /updlock/];

function faultOf(statement) {
  if (statement.includes(`@${MAX_PARAMETERS + 1}`)) return `more than ${MAX_PARAMETERS} parameters`;
  if (/^insert/.test(statement) && statement.split('), (').length > MAX_ROWS) return `more than ${MAX_ROWS} rows`;
  try {
    // The parser has quoted identifiers off, and no `set` may come before a view or trigger.
    plugin.parsers.tsql.parse(statement.replace(/'[^']*'|"([^"]*)"/g, (text, name) => (name ? `[${name}]` : text)));
    return undefined;
  } catch (error) {
    return error.message;
  }
}

const [folder] = process.argv.slice(2);
const lines = readdirSync(folder).flatMap((name) => readFileSync(join(folder, name), 'utf8').trim().split('\n'));
const statements = [...new Set(lines)].map((line) => JSON.parse(line));
const faults = [
  ...statements.flatMap((statement) => {
    const fault = faultOf(statement);
    return fault ? `${fault}\n  ${statement.slice(0, 1000)}` : [];
  }),
  ...EXPECTED.filter((kind) => !statements.some((one) => kind.test(one))).map((kind) => `No statement like ${kind}`),
  ...['select "a" from "b" limit 1', 'insert into "b" ("a") values (@1) on conflict do nothing']
    .filter((foreign) => !faultOf(foreign))
    .map((foreign) => `The parser accepted what is not T-SQL: ${foreign}`),
];
console.log([...faults, `${statements.length} statements parsed, ${faults.length} faults`].join('\n'));
process.exitCode = faults.length > 0 ? 1 : 0;
