import Database from 'better-sqlite3';
import * as fc from 'fast-check';
import { unzipSync, zipSync } from 'fflate';
import { parse, stringify } from 'yaml';

const ODD_TEXTS = [
  ...['', ' ', '__proto__', 'constructor', 'toString', 'length', 'null', 'true', 'NaN', '0', '-1', '1.5', '1e400'],
  ...['9007199254740993', '99999999999999', '0000-00-00', '2027-02-30', '9999-12-31', '+275760-09-13', 'P99999999Y'],
  ...['\0', '\n', '\ud800', '𠮷', '，', '"', "'", '\\', '(', '[', '{', '}', '$&', '%', '*', '.', 'a.b', 'a/b', '../x'],
  ...['x'.repeat(300), '('.repeat(3_000), '&#0;', '{#x}', '=1+1'],
];
const ODD_VALUES = [
  ...ODD_TEXTS,
  ...[null, true, false, 0, -1, 0.5, 2 ** 31, 2 ** 53 - 1, -(2 ** 53 - 1), 1e21, 1e308, [], {}, [[]], [null], [{}]],
];

const index = fc.noBias(fc.nat());
const edit = fc.record({ how: index, at: index, from: index, odd: index });
const edits = fc.oneof(fc.tuple(edit), fc.array(edit, { minLength: 1, maxLength: 4 }));
const pick = (list, number) => list[number % list.length];
const shapeOf = (value) => (Array.isArray(value) ? 'list' : typeof value);

function* placesIn(holder) {
  for (const [key, value] of Object.entries(holder)) {
    yield { holder, key, value };
    if (typeof value === 'object' && value) yield* placesIn(value);
  }
}

const put = (holder, key, value) =>
  Object.defineProperty(holder, key, { value, enumerable: true, writable: true, configurable: true });

/** Most edits keep the shape, so that the result gets past the schema and into the code behind it. */
function editTree(tree, change) {
  const { how, at, from, odd } = change;
  const root = { tree: structuredClone(tree) };
  const places = [...placesIn(root)];
  const { holder, key, value } = pick(places, at);
  const alike = (values) => values.filter((one) => shapeOf(one) === shapeOf(value));
  const values = places.map((place) => place.value);
  const namesakes = places.filter((place) => place.key === key).map((place) => place.value);
  const set = (next) => put(holder, key, structuredClone(next));
  const remove = () => (Array.isArray(holder) ? holder.splice(Number(key), 1) : delete holder[key]);
  const add = (name, next) => (Array.isArray(holder) ? holder.push(next) : put(holder, name, next));
  const other = pick(places, from);
  pick(
    [
      () => set(pick(namesakes, from)),
      () => set(pick(alike(values), from)),
      () => set(pick(alike(ODD_VALUES), odd)),
      () => set(pick(alike(ODD_VALUES), odd)),
      () => set(pick(ODD_VALUES, odd)),
      () => set(typeof value === 'string' ? editText(value, { ...change, how: from }) : [value]),
      remove,
      () => add(other.key, structuredClone(Array.isArray(holder) ? value : other.value)),
      () => remove() && add(pick(ODD_TEXTS, odd), value),
    ],
    how,
  )();
  return root.tree ?? null;
}

function editParts(parts, { how, at, from }, odd) {
  const [here, there] = [at % (parts.length || 1), pick(parts, from) ?? odd];
  const [removed, ...added] = pick([[1], [0, there], [1, there], [1, odd], [0, odd], [1 + (from % 8)]], how);
  return parts.toSpliced(here, removed, ...added);
}

const editText = (text, change) =>
  editParts(text.match(/[\p{L}\p{N}_]+|\s+|./gsu) ?? [], change, pick(ODD_TEXTS, change.odd)).join('');

function replaceOne(text, pattern, { at, from }, replacement) {
  const matches = [...text.matchAll(pattern)];
  if (matches.length === 0) return text;
  const { 0: found, index } = pick(matches, at);
  return text.slice(0, index) + replacement(found, pick(matches, from)[0]) + text.slice(index + found.length);
}

const escaped = (text) => text.replace(/[<&"]/g, (character) => `&#${character.charCodeAt(0)};`);

/** The result is mostly well-formed. */
function editXml(xml, change) {
  const odd = escaped(pick(ODD_TEXTS, change.odd));
  const elements = /<([\w:-]+)(?:\s[^<>]*)?(?:\/>|>[^<]*<\/\1>)/g;
  const tags = [...xml.matchAll(/<([\w:-]+)[^<>]*(?<!\/)>/g)];
  const whole = new RegExp(`<(${pick(tags, change.from)?.[1]})(?:\\s[^<>]*)?(?<!/)>.*?</\\1>`, 'gs');
  const values = /(?<==")[^"]*(?=")/g;
  const [pattern, replacement] = pick(
    [
      [values, (_, other) => other],
      [values, () => odd],
      [/\s[\w:-]+="[^"]*"/g, () => ''],
      [/(?<=>)[^<]*[^<\s][^<]*(?=<)/g, (text) => editText(text, { ...change, how: change.from })],
      [elements, () => ''],
      [elements, (one, other) => one + other],
      [whole, () => ''],
      [whole, (one, other) => one + other],
    ],
    change.how,
  );
  return replaceOne(xml, pattern, change, replacement);
}

function editCsv(csv, change) {
  const odd = `"${pick(ODD_TEXTS, change.odd).replaceAll('"', '""')}"`;
  if (change.how % 4 === 0) return editParts(csv.split('\n'), { ...change, how: change.odd }, odd).join('\n');
  return replaceOne(csv, /(?<=^|,)[^,\n]*/gm, change, (_, other) => pick([odd, other, ''], change.how));
}

function editBytes(bytes, { how, at, from, odd }) {
  const [copy, here] = [Buffer.from(bytes), at % (bytes.length || 1)];
  // A zip's directory is at its end.
  const late = Math.max(0, bytes.length - 1 - (at % 400));
  return pick(
    [
      () => copy.subarray(0, here),
      () => copy.fill(odd, here, Math.min(copy.length, here + 1)),
      () => copy.fill(pick([0, 255, odd], from), late, Math.min(copy.length, late + 1 + (from % 4))),
      () => Buffer.concat([copy.subarray(0, here), copy.subarray(from % (bytes.length || 1))]),
    ],
    how,
  )();
}

const asText = (change) => (bytes, one) => Buffer.from(change(Buffer.from(bytes).toString(), one));

function editZip(bytes, change) {
  const entries = unzipSync(bytes);
  // A large part is the likelier to be chosen.
  const names = Object.entries(entries).flatMap(([name, { length }]) =>
    /theme|styles|docProps/.test(name) ? name : Array(2 + Math.min(8, length >> 9)).fill(name),
  );
  const name = pick(names, change.odd >> 8);
  if ((change.how >> 8) % 10 === 0) delete entries[name];
  else entries[name] = editorFor(name)(entries[name], change);
  return zipSync(entries, { level: 0, mtime: '2020-01-01' });
}

const ODD_CELLS = [
  ...ODD_TEXTS,
  ...['[]', '{}', '{"actor":1}', '2024-03-01 09:00:00', Buffer.from('aced0005', 'hex')],
  ...[null, 0n, 1n, 2n, 3n, 7n, -1n, 2n ** 31n, 2n ** 63n - 1n, 0.5, 1e308, Number.POSITIVE_INFINITY],
];

/** Changes a SQLite file as its owner might, with SQL. What the database itself refuses changes nothing. */
function editDatabase(bytes, { how, at, from, odd }) {
  const database = new Database(Buffer.from(bytes));
  const all = (text) => database.prepare(text).pluck().all();
  try {
    const table = pick(all("select name from sqlite_schema where type = 'table'"), at);
    const [columns, rows] = [all(`select name from pragma_table_info('${table}')`), all(`select rowid from ${table}`)];
    const [column, row] = [pick(columns, at >> 8), `rowid = ${pick(rows, at >> 16)}`];
    const set = (value) => `update ${table} set "${column}" = ${value} where ${row}`;
    const statement = pick(
      [
        ...Array(8).fill(set('?')),
        ...Array(4).fill(set(`(select "${column}" from ${table} where rowid = ${pick(rows, from)})`)),
        `insert into ${table} select * from ${table} where ${row}`,
        `delete from ${table} where ${row}`,
        `alter table ${table} add column "extra${odd}" default 'own'`,
        pick([`alter table ${table} drop column "${column}"`, `drop table ${table}`], from),
      ],
      how,
    );
    database.prepare(statement).run(statement.includes('?') ? [pick(ODD_CELLS, odd)] : []);
  } catch (error) {
    if (!(error instanceof Database.SqliteError)) throw error;
  }
  const changed = database.serialize();
  database.close();
  return changed;
}

const EDITORS = [
  [/\.yaml$/, asText((text, one) => stringify(editTree(parse(text, { merge: true, logLevel: 'silent' }), one)))],
  [/\.json$/, asText((text, one) => JSON.stringify(editTree(JSON.parse(text), one)))],
  [/\.(xml|bpmn|rels)$/, asText(editXml)],
  [/\.csv$/, asText(editCsv)],
  [/\.(zip|xlsx|docx)$/, editZip],
  [/\.sqlite$/, editDatabase],
  [/./, editBytes],
];
const editorFor = (name) => EDITORS.find(([pattern]) => pattern.test(name))[1];

const edited = (originals, change) =>
  fc.tuple(fc.constantFrom(...originals), edits).map(([original, all]) => all.reduce(change, original));

export const values = (...originals) => edited(originals, editTree);
export const texts = (...originals) => edited(originals, editText);

/** `{ name, bytes }`: one of these files, changed as its format allows, or as text, or as bytes; or any bytes at all. */
export function files(...originals) {
  const by = (editorOf) => edited(originals, ({ name, bytes }, one) => ({ name, bytes: editorOf(name)(bytes, one) }));
  const noise = fc.record({ name: fc.constant(originals[0].name), bytes: fc.uint8Array() });
  return fc.oneof(
    { weight: 15, arbitrary: by(editorFor) },
    { weight: 2, arbitrary: by(() => asText(editText)) },
    { weight: 2, arbitrary: by(() => editBytes) },
    { weight: 1, arbitrary: noise },
  );
}
