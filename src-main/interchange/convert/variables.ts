import type { Field, FieldType } from '../../core/fields/schema.ts';
import { LIMITS } from '../../core/limits.ts';
import { brief } from './report.ts';

const RESERVED = new Set(
  'wf and or not in if then else for some every return satisfies between instance of function true false null item count contains string date'.split(
    ' ',
  ),
);

/** Leaves room for the suffixes that tell copies apart. */
export function keyFrom(text: string, fallback: string): string {
  const key = text.replace(/[^\p{L}\p{N}_-]+/gu, '_').replace(/^[_-]+|_+$/g, '');
  return key.slice(0, LIMITS.key - 16).replace(/\p{Cs}$/u, '') || fallback;
}

/** The key of the field that stands for a variable of the other system: a name that FEEL can read. */
export function fieldKeyOf(variable: string): string {
  const key = keyFrom(variable, 'field').replaceAll('-', '_');
  return RESERVED.has(key) || /^\p{N}/u.test(key) ? `v_${key}` : key;
}

export interface Variable {
  key: string;
  /** From a form, or else from the first use that shows it. */
  type?: FieldType;
  /** What a form or the converter says of it. */
  declared?: Partial<Field>;
  /** For a form's enumeration: each stored value's option. */
  options?: Map<string, string>;
  /** The texts that it is tested to equal. */
  literals: Set<string>;
  /** It is also used in ways that a closed list of those texts would not allow. */
  open?: boolean;
  /** The source tests whether it is there, so it may stay empty. */
  optional?: boolean;
}

/** The other system's variables, which become fields. They have no types there, so their uses decide. */
export class Variables {
  #all = new Map<string, Variable>();

  find(name: string): Variable | undefined {
    return this.#all.get(fieldKeyOf(name));
  }

  use(name: string, type?: FieldType): Variable {
    const key = fieldKeyOf(name);
    const variable = this.#all.get(key) ?? { key, literals: new Set() };
    this.#all.set(key, variable);
    variable.type ??= type;
    return variable;
  }

  declare(name: string, type: FieldType, declared: Partial<Field>): string {
    const variable = this.use(name, type);
    variable.declared = { ...declared, ...variable.declared };
    return variable.key;
  }

  /** A translation that comes to nothing leaves no new variable behind. */
  tentatively<Result>(translate: () => Result | undefined): Result | undefined {
    const known = this.#all.size;
    const result = translate();
    if (result === undefined) for (const key of [...this.#all.keys()].slice(known)) this.#all.delete(key);
    return result;
  }

  /** With `closed`, a text that is only ever tested against a few values becomes a choice of them. */
  fields(closed: boolean): Field[] {
    return [...this.#all.values()].map(({ key, type = 'text', declared, options, literals, open }) => {
      if (options) return { key, ...declared, type: 'choice', options: [...new Set(options.values())] };
      const fits = [...literals].every((literal) => literal !== '' && brief(literal) === literal);
      const isChoice = closed && type === 'text' && !open && literals.size > 1 && fits;
      return isChoice ? { key, ...declared, type: 'choice', options: [...literals] } : { key, ...declared, type };
    });
  }
}
