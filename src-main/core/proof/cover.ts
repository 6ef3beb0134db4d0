import type { Flow } from '../flow/flow.ts';
import { nameOf } from '../flow/schema.ts';
import { InputError } from '../input/error.ts';
import type { Scenario } from '../scenario/file.ts';
import { prepare } from './prepare.ts';
import { designFindings, searchEachLevel } from './prove.ts';
import { replay } from './replay.ts';
import { pathTo } from './state.ts';
import type { Coverage, ProofInput, ProofOptions } from './types.ts';

/** In the flow's own words, so in its language. Of disposals that share a name, each is told by the status that it leaves. */
function disposalNames(flow: Flow, keys: Set<string>): string {
  const namesakes = Map.groupBy(flow.file.disposals, nameOf);
  return [...keys]
    .flatMap((key) => flow.disposal(key) ?? [])
    .map((way) =>
      namesakes.get(nameOf(way))?.length === 1 ? nameOf(way) : `${flow.nameOf(way.from)} → ${nameOf(way)}`,
    )
    .join(', ');
}

/** Scenarios that between them take every disposal of a flow that anyone in the directory can. */
export function cover(
  input: ProofInput & Required<Pick<ProofInput, 'directory'>>,
  options: ProofOptions = {},
): Coverage {
  const errors = designFindings(input).filter(({ severity }) => severity === 'error');
  if (errors.length > 0) throw new InputError(errors.map(({ flow, message }) => ({ file: flow, message })));

  const prepared = prepare(input);
  const { flow, setup } = prepared;
  const missed = new Map(flow.file.disposals.map(({ key }) => [`${flow.key} ${key}`, key]));
  const scenarios: Scenario[] = [];
  for (const [stage, { taken }] of searchEachLevel(prepared, options)) {
    // The longest ways go first, since they take many disposals on the way.
    const ways = [...taken]
      .map(([disposal, state]) => ({ disposal, state, path: pathTo(state) }))
      .sort((a, b) => b.path.length - a.path.length);
    for (const { disposal, state, path } of ways) {
      if (!missed.has(disposal)) continue;
      const { steps, refusal } = replay(stage, setup, state);
      if (refusal) continue;
      const fresh = path.flatMap((one) => one.taken).flatMap((one) => missed.get(one) ?? []);
      for (const key of fresh) missed.delete(`${flow.key} ${key}`);
      scenarios.push({
        name: `${flow.name} ${scenarios.length + 1}: ${disposalNames(flow, new Set(fresh))}`,
        clock: new Date(input.now).toISOString(),
        steps,
      });
    }
    if (missed.size === 0) break;
  }
  return { scenarios, missed: [...missed.values()] };
}
