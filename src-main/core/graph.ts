/** The keys, each after those that it depends on; or the first cycle found, with its first key repeated at its end. */
export function sortByDependency(
  keys: Iterable<string>,
  dependenciesOf: (key: string) => Iterable<string>,
): { order: string[]; cycle?: string[] } {
  const order = new Set<string>();
  const path = new Set<string>();
  const visit = (key: string): string[] | undefined => {
    if (order.has(key)) return undefined;
    if (path.has(key)) return [...[...path].slice([...path].indexOf(key)), key];
    path.add(key);
    for (const dependency of dependenciesOf(key)) {
      const cycle = visit(dependency);
      if (cycle) return cycle;
    }
    path.delete(key);
    order.add(key);
    return undefined;
  };
  for (const key of keys) {
    const cycle = visit(key);
    if (cycle) return { order: [...order], cycle };
  }
  return { order: [...order] };
}

/** The starting keys and all that they lead to. */
export function reachableFrom(starts: Iterable<string>, nextOf: (key: string) => Iterable<string>): Set<string> {
  const reached = new Set(starts);
  for (const key of reached) for (const next of nextOf(key)) reached.add(next);
  return reached;
}

export function repeatsIn<T>(values: Iterable<T>): T[] {
  const seen = new Set<T>();
  const repeats = new Set<T>();
  for (const value of values) (seen.has(value) ? repeats : seen).add(value);
  return [...repeats];
}
