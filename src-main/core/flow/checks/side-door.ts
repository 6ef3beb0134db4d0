import { repeatsIn } from '../../graph.ts';
import { LIMITS } from '../../limits.ts';
import { at, type Check, flaw } from './check.ts';

/** A way into a split other than through it would give its join a branch that it never opened. */
export const sideDoor: Check = function* (flow) {
  for (const split of flow.file.statuses) {
    if (split.kind !== 'split') continue;
    const inside = flow.insideOf(split.key);
    for (const disposal of [...inside, split.join].flatMap((key) => flow.disposalsTo(key))) {
      if (disposal.from === split.key || inside.has(disposal.from)) continue;
      yield flaw(
        at(disposal),
        `enters "${disposal.to}" from outside the split "${split.key}"`,
        `从分流“${split.key}”之外进入“${disposal.to}”`,
      );
    }
    const bypassing = flow.onwardFrom([flow.start.key], (key) => key !== split.key);
    const [bypassed] = bypassing.intersection(inside);
    if (bypassed !== undefined) {
      yield flaw(
        { status: bypassed },
        `is inside the split "${split.key}", but can be reached without it`,
        `位于分流“${split.key}”之内，却可以绕过分流到达`,
      );
    }
    for (const target of repeatsIn(flow.targetsOf(split.key))) {
      if (inside.has(target)) yield flaw(at(split), `has two disposals to "${target}"`, `有两个处理通向“${target}”`);
    }
    if (flow.splitsAround(split.key).length >= LIMITS.splitDepth) {
      yield flaw(
        at(split),
        `is nested more than ${LIMITS.splitDepth} splits deep`,
        `的分流嵌套超过 ${LIMITS.splitDepth} 层`,
      );
    }
  }
};
