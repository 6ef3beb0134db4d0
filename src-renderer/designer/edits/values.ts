/** The object with the changes made. A key changed to undefined is taken out, as a file would leave it out. */
export function patched<Value extends object>(value: Value, changes: Partial<Value>): Value {
  return Object.fromEntries(Object.entries({ ...value, ...changes }).filter(([, one]) => one !== undefined)) as Value;
}

/** Undefined in place of an empty text, list or map. */
export function unlessEmpty<Value extends string | object>(value: Value | undefined): Value | undefined {
  return value && Object.keys(value).length > 0 ? value : undefined;
}

/** A list of one is written as the one. */
export function oneOrList<Item>(items: readonly Item[]): Item | Item[] {
  const [only] = items;
  return items.length === 1 && only !== undefined ? only : [...items];
}

export function moved<Item>(items: readonly Item[], from: number, to: number): Item[] {
  return items.toSpliced(from, 1).toSpliced(to, 0, ...items.slice(from, from + 1));
}

interface Keyed {
  key: string;
}

export function replaced<Item extends Keyed>(items: readonly Item[], item: Item, key = item.key): Item[] {
  return items.map((one) => (one.key === key ? item : one));
}

/** `stem1`, or `stem2` if that is taken, and so on. */
export function freeKey(stem: string, taken: readonly Keyed[] = []): string {
  const keys = new Set(taken.map(({ key }) => key));
  let number = 1;
  while (keys.has(`${stem}${number}`)) number++;
  return `${stem}${number}`;
}
