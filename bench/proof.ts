import { largeDirectory, largeFlow } from '../src-main/core/proof/large.testing.ts';
import { prove } from '../src-main/core/proof/prove.ts';

const flow = largeFlow();
for (const people of [1_000, 10_000]) {
  const directory = largeDirectory(people);
  const began = performance.now();
  const { exhaustive, states, starterClasses } = prove({ flow, others: [], directory, now: Date.now() });
  const seconds = Number(((performance.now() - began) / 1000).toFixed(1));
  console.log(JSON.stringify({ statuses: flow.statuses.length, people, starterClasses, states, exhaustive, seconds }));
}
