import { counterKey } from '../../store/family-rows.ts';
import type { Db } from '../../store/tables.ts';
import type { Problem } from './problem.ts';

/** The key of the register rules out repeats. */
export async function numberProblems(db: Db): Promise<Problem[]> {
  const counters = new Map(
    (await db.selectFrom('T_Counter').selectAll().execute()).map((one) => [counterKey(one), one]),
  );
  const given = await db
    .selectFrom('T_Number')
    .select(['series', 'company', 'year'])
    .select(({ fn }) => [fn.min('number').as('first'), fn.max('number').as('last'), fn.countAll<number>().as('count')])
    .groupBy(['series', 'company', 'year'])
    .execute();
  const messages: string[] = [];
  const named = ({ series, company, year }: { series: string; company: string; year: number }) =>
    [series, company, year].filter(Boolean).join(' ');
  for (const numbers of given) {
    const { first, last, count } = numbers;
    const counted = counters.get(counterKey(numbers))?.last ?? 0;
    counters.delete(counterKey(numbers));
    if (count !== last - first + 1)
      messages.push(`the numbers of ${named(numbers)} have a gap between ${first} and ${last}`);
    if (counted !== last)
      messages.push(`the counter of ${named(numbers)} is at ${counted}, but its register at ${last}`);
  }
  for (const counter of counters.values()) messages.push(`the register has none of the numbers of ${named(counter)}`);
  return messages.map((message) => ({ invariant: 5, message }));
}

const OWNED = { T_Step: 1, T_Deadline: 2, T_WorkItem: 4, T_Participant: 4, T_Number: 5, T_File: 6 } as const;

export async function orphanProblems(db: Db): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const table of Object.keys(OWNED) as (keyof typeof OWNED)[]) {
    const rows = await db
      .selectFrom(table)
      .select('instance')
      .distinct()
      .where('instance', 'not in', db.selectFrom('T_Instance').select('id'))
      .execute();
    for (const { instance } of rows)
      problems.push({ invariant: OWNED[table], instance, message: `it is missing, but ${table} has rows of it` });
  }
  return problems;
}
