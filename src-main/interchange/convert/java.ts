import type jsep from 'jsep';
import type { FieldType } from '../../core/fields/schema.ts';
import { own } from '../../core/names.ts';
import { allOf, anyOf, FALSE, mentions, not } from './feel.ts';
import { type Node, parse, pathOf, SYNONYMS, statementsOf } from './java-syntax.ts';
import {
  concatenated,
  fitted,
  giveUp,
  grouped,
  literalOf,
  numeric,
  truth,
  Untranslatable,
  type Value,
} from './values.ts';
import type { Variables } from './variables.ts';

/** What one system's own names mean, such as `context.getCaller()`, written without spaces. */
export type Names = (path: string) => Value | undefined;

const STORES = /^(transientVars|propertySet|execution|task|variables)$/;
const ENGINE_OBJECTS = /^(context|entry|store|configuration|descriptor|currentSteps|jn|issue|System|nrOf\w+)$/;
const GETTER_TYPES: Record<string, FieldType> = {
  String: 'text',
  Text: 'text',
  Int: 'number',
  Long: 'number',
  Double: 'number',
  Boolean: 'boolean',
  Date: 'date',
};
const TEXT_TESTS: Record<string, string> = { contains: 'contains', startsWith: 'starts with', endsWith: 'ends with' };

/** Java, BeanShell and EL expressions as FEEL. Nothing is run; each method gives undefined for what it cannot say. */
export class Translator {
  readonly #variables: Variables;
  readonly #names: Names;
  /** The running script's own variables. One is undefined once a field that it was read from has changed. */
  readonly #locals = new Map<string, Value | undefined>();

  constructor(variables: Variables, names: Names = () => undefined) {
    this.#variables = variables;
    this.#names = names;
  }

  condition(script: string): string | undefined {
    return this.#script(script, (statements) => {
      const last = statements.pop();
      // A script that yields nothing counts as false.
      if (last === undefined) return FALSE;
      for (const statement of statements) this.#bind(statement) || giveUp();
      return this.#test(parse(last.replace(/^return\b/, '')));
    });
  }

  value(source: string): Value | undefined {
    return this.#attempt(() => {
      const [only, another] = statementsOf(source) ?? [];
      return only === undefined || another !== undefined ? giveUp() : this.#value(parse(only));
    });
  }

  /** Text with `${…}` in it. One reference alone keeps its type. */
  template(text: string): Value | undefined {
    return this.#attempt(() => {
      const parts = text.split(/[$#]\{([^}]*)\}/).flatMap((part, index) => {
        if (index % 2 === 1) return [this.value(part) ?? giveUp()];
        return part === '' ? [] : [literalOf(part)];
      });
      return parts.length > 1 ? concatenated(parts) : (parts[0] ?? literalOf(''));
    });
  }

  /** What a script that only stores values and prints sets, in order. */
  assignments(script: string): [field: string, feel: string][] | undefined {
    return this.#script(script, (statements) =>
      statements.flatMap((statement): [string, string][] => {
        if (this.#bind(statement)) return [];
        const node = parse(statement);
        if (node.type !== 'CallExpression') return giveUp();
        const [callee, [name, given]] = [pathOf(node.callee as Node), node.arguments as Node[]];
        if (/^(System\.(out|err)\.print(ln)?|print)$/.test(callee)) return [];
        const [, store = '', kind = ''] = /^(\w+)\.(?:put|set(\w+))$/.exec(callee) ?? [];
        if (!STORES.test(store) || name?.type !== 'Literal' || !given) return giveUp();
        return [this.assign(String(name.value), this.#value(given), own(GETTER_TYPES, kind))];
      }),
    );
  }

  assign(name: string, value: Value, type = value.type): [field: string, feel: string] {
    const variable = this.#variables.use(name, type);
    variable.open = true;
    for (const [local, held] of this.#locals)
      if (held && mentions(held.feel, variable.key)) this.#locals.set(local, undefined);
    return [variable.key, fitted(value, { feel: variable.key, type: variable.type, variable }).feel];
  }

  #script<Result>(script: string, translate: (statements: string[]) => Result): Result | undefined {
    const result = this.#attempt(() => translate(statementsOf(script) ?? giveUp()));
    this.#locals.clear();
    return result;
  }

  #attempt<Result>(translate: () => Result): Result | undefined {
    return this.#variables.tentatively(() => {
      try {
        return translate();
      } catch (error) {
        if (error instanceof Untranslatable) return undefined;
        throw error;
      }
    });
  }

  #bind(statement: string): boolean {
    const [, name, source] = /^(?:[\w.]+\s+)?(\w+)\s*=(?!=)([\s\S]+)$/.exec(statement) ?? [];
    if (name && source) this.#locals.set(name, this.#value(parse(source)));
    return name !== undefined;
  }

  #variable(name: string, type?: FieldType): Value {
    const variable = this.#variables.use(name, type);
    return { feel: variable.key, type: variable.type, variable };
  }

  #test(node: Node): string {
    const value = this.#value(node);
    if (value.variable) return this.#compare('==', value, literalOf(true));
    return value.type === 'boolean' ? value.feel : giveUp();
  }

  #compare(operator: string, a: Value, b: Value): string {
    const isEquality = operator === '==' || operator === '!=';
    const [left, right] = a.literal !== undefined && isEquality ? [b, a] : [a, b];
    if (left.literal !== undefined && right.literal !== undefined && isEquality)
      return String((left.literal === right.literal) === (operator === '=='));
    for (const [{ variable }, other] of [[left, right] as const, [right, left] as const]) {
      if (!variable) continue;
      variable.type ??= isEquality ? other.type : other.type === 'date' ? 'date' : 'number';
      if (other.literal === null || other.literal === '') variable.optional = true;
      if (operator === '==' && typeof other.literal === 'string') variable.literals.add(other.literal);
      else variable.open = true;
    }
    return `${fitted(left, right).feel} ${operator === '==' ? '=' : operator} ${fitted(right, left).feel}`;
  }

  #value(node: Node): Value {
    const path = pathOf(node);
    const known = this.#locals.has(path) ? (this.#locals.get(path) ?? giveUp()) : this.#names(path);
    if (known) return known;
    if (node.type === 'Literal') {
      const { value } = node;
      if (value instanceof RegExp) return giveUp();
      return typeof value === 'string' ? (this.template(value) ?? giveUp()) : literalOf(value);
    }
    if (node.type === 'Identifier')
      return STORES.test(node.name) || ENGINE_OBJECTS.test(node.name) ? giveUp() : this.#variable(node.name);
    if (node.type === 'MemberExpression' && !node.computed)
      return this.#property(node.object as Node, pathOf(node.property as Node));
    if (node.type === 'CallExpression') return this.#call(node);
    if (node.type === 'BinaryExpression') return this.#binary(node);
    if (node.type === 'ConditionalExpression') {
      const [yes, no] = [this.#value(node.consequent as Node), this.#value(node.alternate as Node)];
      return { feel: `(if ${this.#test(node.test as Node)} then ${yes.feel} else ${no.feel})`, type: yes.type };
    }
    if (node.type !== 'UnaryExpression') return giveUp();
    const argument = node.argument as Node;
    if (node.operator === '!' || node.operator === 'not') return truth(not(this.#test(argument)));
    if (node.operator === 'empty') return truth(this.#compare('==', this.#value(argument), literalOf(null)));
    return node.operator === '-' ? { feel: `-${numeric(this.#value(argument))}`, type: 'number' } : giveUp();
  }

  /** A property of an object that the application passed in becomes a field of its own. */
  #property(object: Node, name: string): Value {
    const owner = ownerName(object);
    return owner === undefined || this.#names(owner) ? giveUp() : this.#variable(`${owner}_${name}`);
  }

  #binary({ operator: spelt, left, right }: jsep.BinaryExpression): Value {
    const operator = own(SYNONYMS, spelt) ?? spelt;
    const sides = [left, right] as [Node, Node];
    if (operator === '&&') return truth(allOf(sides.map((side) => this.#test(side))));
    if (operator === '||') return truth(anyOf(sides.map((side) => this.#test(side))));
    const [a, b] = [this.#value(sides[0]), this.#value(sides[1])];
    if (/^([=!]=|[<>]=?)$/.test(operator)) return truth(this.#compare(operator, grouped(a), grouped(b)));
    if (operator === '+' && (a.type === 'text' || b.type === 'text')) return concatenated([a, b]);
    return /^[-+*/]$/.test(operator) ? { feel: `(${numeric(a)} ${operator} ${numeric(b)})`, type: 'number' } : giveUp();
  }

  #call(node: jsep.CallExpression): Value {
    const callee = node.callee as Node;
    const [first, ...more] = node.arguments as Node[];
    if (more.length > 0) return giveUp();
    const path = pathOf(callee);
    const name = first?.type === 'Literal' ? String(first.value) : undefined;
    const [, store = '', method = ''] = /^(\w+)\.(\w+)$/.exec(path) ?? [];
    if (name !== undefined && (STORES.test(store) || path === 'getDataObject')) {
      if (/^(containsKey|exists|hasVariable)$/.test(method))
        return truth(this.#compare('!=', this.#variable(name), literalOf(null)));
      if (store && !method.startsWith('get')) return giveUp();
      const known = store === 'propertySet' ? undefined : this.#names(name);
      return known ?? this.#variable(name, own(GETTER_TYPES, method.slice('get'.length)));
    }
    if (first && /^(Integer|Long|Double)\.(parse\w+|valueOf)$/.test(path)) {
      const value = this.#value(first);
      return { feel: numeric(value), type: 'number' };
    }
    if (callee.type !== 'MemberExpression') return giveUp();
    return this.#method(callee.object as Node, pathOf(callee.property as Node), first && this.#value(first));
  }

  #method(object: Node, method: string, argument: Value | undefined): Value {
    const [, property] = /^(?:get|is)([A-Z]\w*)$/.exec(method) ?? [];
    if (!argument && property && method !== 'isEmpty')
      return this.#property(object, property.charAt(0).toLowerCase() + property.slice(1));
    const subject = this.#value(object);
    if (argument) {
      if (method === 'equals') return truth(this.#compare('==', subject, argument));
      if (method === 'equalsIgnoreCase') return truth(`lower case(${subject.feel}) = lower case(${argument.feel})`);
      const test = own(TEXT_TESTS, method) ?? giveUp();
      const name = subject.type === 'people' ? 'list contains' : test;
      return truth(`(${subject.feel} != null and ${name}(${subject.feel}, ${argument.feel}))`);
    }
    if (method === 'isEmpty') return truth(this.#compare('==', subject, literalOf(null)));
    if (/^(toString|booleanValue)$/.test(method)) return subject;
    if (/^(int|long|double)Value$/.test(method)) return { feel: numeric(subject), type: 'number' };
    if (method !== 'size' || !subject.variable) return giveUp();
    subject.variable.type ??= 'people';
    return { feel: `(if ${subject.feel} = null then 0 else count(${subject.feel}))`, type: 'number' };
  }
}

/** The variable, or the path of properties from one, that an expression reads. */
function ownerName(node: Node): string | undefined {
  const path = pathOf(node)
    .replace(/^(?:transientVars\.get|execution\.getVariable)\("([^"]+)"\)/, '$1')
    .replace(/\.get([A-Z])(\w*)\(\)/g, (_, initial: string, rest: string) => `.${initial.toLowerCase()}${rest}`);
  const [root = ''] = path.split('.');
  const isData =
    /^[\p{Ll}\p{Lo}][\p{L}\p{N}_.]*$/u.test(path) && !/(Service|Bean|Manager|Dao|Helper|Utils?)$/.test(root);
  return isData && !STORES.test(root) && !ENGINE_OBJECTS.test(root) ? path : undefined;
}
