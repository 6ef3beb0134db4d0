import { dequal } from 'dequal';
import type { Rule, Rules } from '../../core/flow/schema.ts';
import type { Box, Sketch } from '../convert/sketch.ts';
import type { Guard } from './code.ts';

const EVERYONE: Rule = {};

const namedBy = (guards: readonly Guard[]): Rule[] => guards.flatMap(({ who = [] }) => who);

export function oneOrList(rules: readonly Rule[]): Rules {
  const distinct = rules.filter((rule, index) => rules.findIndex((other) => dequal(rule, other)) === index);
  return distinct.length === 1 ? (distinct[0] ?? EVERYONE) : distinct;
}

/** Undefined unless every initial action names its people, and by no field, since none is filled yet. */
export function startersOf(guards: readonly Guard[]): Rules | undefined {
  const isClosed = guards.length > 0 && guards.every(({ who }) => who?.every((rule) => !rule.field));
  return isClosed ? oneOrList(namedBy(guards)) : undefined;
}

/** Whoever any action admits. An action open to all is for whom the field `owner` names, or else for everyone. */
export function staff(sketch: Sketch, task: Box, guards: readonly Guard[], owner: string | undefined): void {
  if (task.kind === 'end') return;
  if (guards.length > 0 && guards.every(({ who }) => who)) task.handlers = oneOrList(namedBy(guards));
  else if (owner === undefined) task.handlers = EVERYONE;
  else Object.assign(task, { handlers: oneOrList([{ field: owner }, ...namedBy(guards)]), nobody: EVERYONE });
  for (const way of sketch.disposals) {
    // Whoever holds it, by a transfer too, may take what all its handlers may.
    if (way.from === task.key && !task.nobody && dequal(way.allowed, task.handlers)) way.allowed = undefined;
  }
}
