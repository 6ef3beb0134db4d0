import { expect, test } from 'vitest';
import { fixture } from '../convert/converted.testing.ts';
import { readCsvDump } from './sources.ts';
import { TABLE_NAMES } from './tables.ts';

const dumpWith = (changed, text) =>
  readCsvDump(
    TABLE_NAMES.map((table) => new File([table === changed ? text : fixture(`dump/${table}.csv`)], `${table}.csv`)),
  );

test.each(['(1 row)', '(2 rows)', '(1 行记录)', '(1 行受影响)'])('the footer %s is no user', async (footer) => {
  const { OS_USER } = await dumpWith('OS_USER', `username|passwordhash\namy|x\n${footer}\n`);
  expect(OS_USER.rows).toEqual([{ line: 2, cells: ['amy'] }]);
});

test('rows under a long preamble are not taken for an empty table', async () => {
  const text = 'SQL> set pagesize 0\n'.repeat(40) + fixture('dump/OS_HISTORYSTEP.csv');
  expect((await dumpWith('OS_HISTORYSTEP', text)).OS_HISTORYSTEP.rows).toHaveLength(5);
  expect((await dumpWith('OS_HISTORYSTEP', '\nno rows selected\n')).OS_HISTORYSTEP.rows).toEqual([]);
});
