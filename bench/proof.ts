import { largeDirectory, largeFlow } from '../src-main/core/proof/large.testing.ts';
import { prove } from '../src-main/core/proof/prove.ts';
import { machine, printTable } from './figures.ts';

const flow = largeFlow();
const rows = [1_000, 10_000].map((people) => {
  const directory = largeDirectory(people);
  const began = performance.now();
  const { exhaustive, states, starterClasses } = prove({ flow, others: [], directory, now: Date.now() });
  return [people, starterClasses, states, exhaustive ? 'yes' : 'no', ((performance.now() - began) / 1000).toFixed(1)];
});
console.log(`One proof of ${flow.statuses.length} statuses on ${machine}\n`);
printTable(['People', 'Classes of starter', 'States', 'Exhaustive', 'Seconds'], rows);
