export function remember<Key, Value>(cache: Map<Key, Value>, key: Key, work: () => Value): Value {
  if (!cache.has(key)) cache.set(key, work());
  return cache.get(key) as Value;
}

/** The first of each kind, in the order given. */
export function oneOfEach<T>(items: Iterable<T>, kindOf: (item: T) => unknown): T[] {
  const firsts = new Map<unknown, T>();
  for (const item of items) remember(firsts, kindOf(item), () => item);
  return [...firsts.values()];
}
