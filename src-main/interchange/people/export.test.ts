import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openOffice } from '../../api/office.testing.ts';
import { Directory } from '../../core/directory/directory.ts';
import { resourcePath } from '../../store/paths.ts';
import { writeSheet } from '../sheets.ts';
import { peopleRows } from './export.ts';
import { readPeople } from './index.ts';

const sorted = ({ people, units }) => [people, units].map((all) => all.toSorted((a, b) => a.id.localeCompare(b.id)));

test.each([
  ['csv', 'en'],
  ['xlsx', 'zh'],
])('the sample, exported as %s in %s, reads back the same', async (format, language) => {
  const sample = await readPeople(readFileSync(resourcePath('sample', 'people.csv')), 'people.csv');
  const odd = 'id,name,mobile\n007,=1+1,+44 20 7946 0000\n110101199003071234,@home,';
  const data = await readPeople(Buffer.from(odd), 'odd.csv', sample);
  const bytes = await writeSheet(format, 'staff', peopleRows(new Directory(data), language));
  expect(sorted(await readPeople(bytes, 'staff'))).toEqual(sorted(data));
  expect(sorted(await readPeople(bytes, 'staff', data))).toEqual(sorted(data));
  if (format === 'csv') expect(Buffer.from(bytes).toString()).toContain("'=1+1");
});

test('those not listed are deactivated only by choice, and the preview names the work that it strands', async () => {
  const { window, memo } = await openOffice();
  const id = await memo();
  const file = new File(['id,name\nroot,Root\nnew,Newcomer'], 'few.csv');
  const kept = await window.directory.import({ file, dryRun: true, withImpact: true });
  expect([kept.added, kept.deactivated, kept.impact.stranded.total]).toEqual([['Newcomer'], [], 0]);
  const { impact } = await window.directory.import({ file, dryRun: true, withImpact: true, deactivateUnlisted: true });
  expect(impact.stranded.items).toMatchObject([{ instance: id }]);
  await window.directory.import({ file, deactivateUnlisted: true });
  const { people } = await window.directory.get();
  expect(people.flatMap((person) => (person.active ? person.id : []))).toEqual(['root', 'new']);
});
