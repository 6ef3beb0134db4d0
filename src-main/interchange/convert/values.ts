import type { FieldType } from '../../core/fields/schema.ts';
import { FALSE, quote, TRUE } from './feel.ts';
import type { Variable } from './variables.ts';

export interface Value {
  feel: string;
  type?: FieldType;
  variable?: Variable;
  literal?: string | number | boolean | null;
}

export class Untranslatable extends Error {}
export const giveUp = (): never => {
  throw new Untranslatable();
};

export const literalOf = (literal: string | number | boolean | null): Value => ({
  feel: JSON.stringify(literal),
  literal,
  type: literal === null ? undefined : typeof literal === 'string' ? 'text' : (typeof literal as 'number' | 'boolean'),
});

export const truth = (feel: string): Value =>
  feel === TRUE || feel === FALSE ? literalOf(feel === TRUE) : { feel, type: 'boolean' };

export const grouped = (value: Value): Value =>
  value.type === 'boolean' && value.feel.includes(' ') ? { ...value, feel: `(${value.feel})` } : value;

export function numeric({ feel, variable, type }: Value): string {
  if (variable) variable.type ??= 'number';
  return (variable?.type ?? type) === 'number' ? feel : giveUp();
}

export function concatenated(parts: readonly Value[]): Value {
  const texts = parts.map(({ feel, literal, variable }) => {
    if (literal !== undefined) return quote(String(literal));
    return variable ? `(if ${feel} = null then "" else string(${feel}))` : `string(${feel})`;
  });
  return { feel: texts.join(' + '), type: 'text' };
}

/** EL turns a literal into the type of whatever stands beside it. FEEL does not, so that is done here. */
export function fitted(value: Value, beside: Value): Value {
  const { literal } = value;
  if (literal === undefined || literal === null) return value;
  if (literal === '') return literalOf(null);
  const text = String(literal);
  const type = beside.variable?.type ?? beside.type;
  const options = beside.variable?.options;
  if (options) {
    if (!options.has(text)) options.set(text, text);
    return literalOf(options.get(text) ?? text);
  }
  if (type === 'boolean') return /^(true|false)$/i.test(text) ? literalOf(/^t/i.test(text)) : giveUp();
  if (type === 'number') return Number.isFinite(Number(text)) ? literalOf(Number(text)) : giveUp();
  return type === undefined ? value : literalOf(text);
}
