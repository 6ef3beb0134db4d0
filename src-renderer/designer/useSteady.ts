import { dequal } from 'dequal';
import { useState } from 'react';

/** The earlier value for as long as the new one equals it, and a count of the times that it has changed. */
export function useSteady<Value>(value: Value): [Value, number] {
  const [steady, setSteady] = useState<[Value, number]>([value, 0]);
  if (dequal(steady[0], value)) return steady;
  const next: [Value, number] = [value, steady[1] + 1];
  setSteady(next);
  return next;
}
