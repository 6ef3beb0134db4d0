import type { Words } from '../../core/words.ts';
import { counterKey } from '../../store/family-rows.ts';
import type { Db } from '../../store/tables.ts';
import { type Problem, problem } from './problem.ts';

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
  const messages: Words[] = [];
  const named = ({ series, company, year }: { series: string; company: string; year: number }) =>
    [series, company, year].filter(Boolean).join(' ');
  for (const numbers of given) {
    const { first, last, count } = numbers;
    const counted = counters.get(counterKey(numbers))?.last ?? 0;
    counters.delete(counterKey(numbers));
    if (count !== last - first + 1)
      messages.push({
        en: `the numbers of ${named(numbers)} have a gap between ${first} and ${last}`,
        zh: `${named(numbers)} 的文号在 ${first} 与 ${last} 之间有断号`,
      });
    if (counted !== last)
      messages.push({
        en: `the counter of ${named(numbers)} is at ${counted}, but its register at ${last}`,
        zh: `${named(numbers)} 的计数器为 ${counted}，登记簿却到 ${last}`,
      });
  }
  for (const counter of counters.values())
    messages.push({
      en: `the register has none of the numbers of ${named(counter)}`,
      zh: `登记簿中没有 ${named(counter)} 的任何文号`,
    });
  return messages.map((words) => problem(5, words));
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
      problems.push(
        problem(
          OWNED[table],
          { en: `it is missing, but ${table} has rows of it`, zh: `实例已丢失，但 ${table} 中还有它的记录` },
          { instance },
        ),
      );
  }
  return problems;
}
