/** A copy of the list in which each change takes the place of its namesake, or else comes last. */
export function upsert<Item>(items: readonly Item[], changes: readonly Item[], key: keyof Item): Item[] {
  return [...new Map([...items, ...changes].map((item) => [item[key], item])).values()];
}
