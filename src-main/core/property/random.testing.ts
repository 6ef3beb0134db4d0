import { createHash } from 'node:crypto';

/** Dice that roll the same for the same seed. */
export function diceFor(seed) {
  let state = createHash('sha256').update(String(seed)).digest().readUInt32LE() || 1;
  const fraction = () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
  const below = (count) => Math.floor(fraction() * count);
  const one = (choices) => choices[below(choices.length)];
  return {
    below,
    one,
    chance: (probability) => fraction() < probability,
    some: (choices, most = 3) => [...new Set(Array.from({ length: 1 + below(most) }, () => one(choices)))],
    weighted: (weights) => one(Object.entries(weights).flatMap(([name, weight]) => Array(weight).fill(name))),
  };
}
