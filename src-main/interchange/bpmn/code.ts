import { parse as parseDuration } from 'tinyduration';
import type { DeadlineSetting } from '../../core/flow/schema.ts';
import { TRUE } from '../convert/feel.ts';
import { Translator } from '../convert/java.ts';
import { brief } from '../convert/report.ts';
import type { Effect, Sketch } from '../convert/sketch.ts';
import type { XmlElement } from '../convert/xml.ts';
import { referenceIn, useArguments } from './people.ts';

const HOURS_IN = { years: 8760, months: 720, weeks: 168, days: 24, hours: 1, minutes: 1 / 60, seconds: 1 / 3600 };
const IMPLEMENTATIONS = ['class', 'delegateExpression', 'expression', 'topic', 'decisionRef', 'type'];

const unwrapped = (source: string) => /^[$#]\{([\s\S]*)\}$/.exec(source)?.[1] ?? source.replace(/^=/, '');

function hoursIn(duration: string): number | undefined {
  try {
    const parts = parseDuration(duration);
    const hours = Object.entries(HOURS_IN).map(([unit, size]) => (parts[unit as keyof typeof HOURS_IN] ?? 0) * size);
    return hours.reduce((sum, part) => sum + part) || undefined;
  } catch {
    return undefined;
  }
}

/** Translates the conditions, listeners, scripts and timers of one process. */
export class Code {
  readonly #sketch: Sketch;
  readonly #translator: Translator;

  constructor(sketch: Sketch, starters: ReadonlySet<string>) {
    this.#sketch = sketch;
    this.#translator = new Translator(sketch.variables, (path) =>
      starters.has(path) ? { feel: 'wf.starter.id', type: 'text' } : undefined,
    );
  }

  /** Of a sequence flow. */
  condition(flow: XmlElement): string {
    const expression = flow.first('conditionExpression');
    if (!expression?.text) return TRUE;
    const { text, line } = expression;
    return this.#translator.condition(unwrapped(text)) ?? this.#sketch.untranslated(text, line);
  }

  value(source: string, line: number): string {
    return this.#translator.template(source)?.feel ?? this.#sketch.untranslated(source, line);
  }

  /** What a listener, or a service, script, send or rule task, does. */
  effectsOf(element: XmlElement): Effect[] {
    const [expression, result] = [
      element.get('expression'),
      element.get('resultVariable') ?? element.get('resultVariableName'),
    ];
    const script = element.first('script')?.text;
    const value = expression && result ? this.#translator.template(expression) : undefined;
    if (value && result) return [this.#translator.assign(result, value)];
    const source = script ?? (expression && unwrapped(expression));
    const assignments = source && !result ? this.#translator.assignments(source) : undefined;
    if (assignments?.length) return assignments;

    if (result) this.#sketch.variables.use(result);
    useArguments(this.#sketch, expression ?? '');
    const job = element.first('extensionElements', 'taskDefinition') ?? element;
    const named = IMPLEMENTATIONS.map((attribute) => job.get(attribute)).find(Boolean);
    const given = element
      .descendants('field')
      .map((field) => `${field.get('name')}=${field.get('stringValue') ?? field.children[0]?.text ?? ''}`);
    const label = element.get('name') ?? element.get('id') ?? element.name;
    const title = /([\p{L}\p{N}_-]+)(?:\(.*\))?\}?$/u.exec(named ?? '')?.[1] ?? element.get('id') ?? element.name;
    const what = `${script ?? named ?? `${element.name} "${label}"`}${given.length > 0 ? ` (${given.join(', ')})` : ''}`;
    return [this.#sketch.extension(title, what, element.line)];
  }

  /** What runs as an element is entered, or as it is left. A sequence flow's listeners run as it is left. */
  listeners(element: XmlElement, when: 'entering' | 'leaving'): Effect[] {
    const extensions = element.first('extensionElements')?.children ?? [];
    return extensions
      .filter(({ name }) => name === 'executionListener' || name === 'taskListener')
      .filter((one) => /^(start|create|assignment)$/.test(one.get('event') ?? '') === (when === 'entering'))
      .flatMap((listener) => this.effectsOf(listener));
  }

  /** Of a timer's definition, or a task's `dueDate`. */
  deadline(source: string, line: number): DeadlineSetting | undefined {
    const name = referenceIn(source);
    const variable = name === undefined ? undefined : this.#sketch.variables.use(name, 'date');
    if (variable?.type === 'date') return { field: variable.key };
    const hours = hoursIn(source.replace(/^R\d*\//, ''));
    if (hours !== undefined && hours > 0) return { after: { hours } };
    const shown = brief(source);
    this.#sketch.remark(
      'manual',
      line,
      `Set a deadline in place of the timer "${shown}".`,
      `请设置时限以代替定时器“${shown}”。`,
    );
    return undefined;
  }
}
