import { FeelDate, FeelFunction } from 'feelin';

/** As in a spreadsheet, empty cells are left out. */
export const filled = (values: unknown[]): unknown[] =>
  values.flat().filter((value) => value !== null && value !== undefined);

const comparable = (value: unknown) => (value instanceof FeelDate ? value.toString() : value);
const kindOf = (value: unknown) => (value instanceof FeelDate ? 'date' : typeof value);

function extreme(beats: (one: number | string, other: number | string) => boolean): FeelFunction {
  const apply = (...values: unknown[]) => {
    const all = filled(values);
    const [kind = '', ...others] = new Set(all.map(kindOf));
    if (others.length > 0 || !['number', 'string', 'date'].includes(kind)) return null;
    const key = (value: unknown) => comparable(value) as number | string;
    return all.reduce((best, value) => (beats(key(value), key(best)) ? value : best));
  };
  return new FeelFunction(apply, ['...list']);
}

/** Counting from 1. As everywhere in FEEL, a single value stands for a list of one. */
function placesOf(list: unknown, wanted: unknown): number[] | null {
  if (list === null) return null;
  return [list].flat().flatMap((value, index) => (comparable(value) === comparable(wanted) ? index + 1 : []));
}

/** feelin's own find no date in a list, and order only numbers. */
export const LIST_FUNCTIONS: Readonly<Record<string, FeelFunction>> = {
  min: extreme((one, other) => one < other),
  max: extreme((one, other) => one > other),
  'index of': new FeelFunction(placesOf, ['list', 'match']),
  'list contains': new FeelFunction(
    (list: unknown, element: unknown) => placesOf(list, element)?.some(Boolean) ?? null,
    ['list', 'element'],
  ),
};
