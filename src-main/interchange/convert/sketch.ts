import type { AnyStatus } from '../../core/flow/flow.ts';
import type { Disposal, StatusOf } from '../../core/flow/schema.ts';
import { LIMITS } from '../../core/limits.ts';
import type { Words } from '../../core/words.ts';
import { quote } from './feel.ts';
import { brief, type Remark, type RemarkKind, unusable } from './report.ts';
import { keyFrom, Variables } from './variables.ts';

/** A status before the flow is put in order: splits do not know their joins yet. */
export interface Box extends AnyStatus {
  wait?: StatusOf<'join'>['wait'];
  line?: number;
  /** Its middle in the source's own drawing. */
  centre?: { x: number; y: number };
  /** An end that ends every branch, and not only the one that reaches it. */
  terminates?: boolean;
  /** It only connects others, and is left out where they can do without it. */
  joint?: boolean;
}

export interface Extension {
  name: string;
  label: string;
  note: string;
}
/** What happens on the way from one status to the next. */
export type Effect = [field: string, feel: string] | Extension;
export type Way = Omit<Disposal, 'key' | 'from' | 'to'> & { key?: string };

/** Hands out keys, numbering those that are asked for again. */
export class Keys {
  readonly #counts = new Map<string, number>();

  take(wanted: string): string {
    const count = (this.#counts.get(wanted) ?? 0) + 1;
    this.#counts.set(wanted, count);
    return count === 1 ? wanted : this.take(`${wanted.slice(0, LIMITS.key - 6)}-${count}`);
  }
}

/** The statuses and disposals of a flow that is being converted, with what there is to say about them. */
export class Sketch {
  readonly key: string;
  readonly name: string;
  /** The language of the names that the converter makes up: that of the source's own. */
  readonly language: keyof Words;
  readonly variables = new Variables();
  readonly remarks: Remark[] = [];
  description?: string;
  boxes = new Map<string, Box>();
  disposals: Disposal[] = [];
  #boxKeys = new Keys();
  #disposalKeys = new Keys();
  readonly #said = new Set<string>();
  readonly #extensions = new Map<string, Extension>();
  readonly #extensionNames = new Keys();
  readonly #tails = new Map<string, string>();

  constructor(key: string, name: string, names: readonly (string | undefined)[]) {
    this.key = key;
    this.name = brief(name);
    this.language = names.some((one) => /\p{Script=Han}/u.test(one ?? '')) ? 'zh' : 'en';
  }

  say(en: string, zh: string): string {
    return { en, zh }[this.language];
  }

  /** Empties the drawing for it to be drawn again, and gives the old one. */
  redraw(): Pick<Sketch, 'boxes' | 'disposals'> {
    const { boxes, disposals } = this;
    [this.boxes, this.disposals, this.#boxKeys, this.#disposalKeys] = [new Map(), [], new Keys(), new Keys()];
    return { boxes, disposals };
  }

  add(wanted: Box): Box {
    if (this.boxes.size >= LIMITS.statuses)
      unusable(wanted.line, `the flow needs more than ${LIMITS.statuses} statuses`, `状态超过 ${LIMITS.statuses} 个`);
    const name = brief(wanted.name ?? '') || undefined;
    const box = { ...wanted, key: this.#boxKeys.take(wanted.key), name };
    this.boxes.set(box.key, box);
    return box;
  }

  /** Values are set by the disposals themselves; each extension on the way gets an automatic status. */
  link(from: string, to: string, way: Way = {}, effects: readonly Effect[] = []): Disposal {
    if (this.disposals.length >= LIMITS.disposals)
      unusable(undefined, `the flow needs more than ${LIMITS.disposals} disposals`, `处理超过 ${LIMITS.disposals} 个`);
    const set = new Map(Object.entries(way.set ?? {}));
    const stop = effects.findIndex((effect) => {
      if (!Array.isArray(effect) || set.has(effect[0])) return true;
      set.set(...effect);
      return false;
    });
    const disposal: Disposal = {
      ...way,
      key: this.#disposalKeys.take(way.key ?? `from_${keyFrom(from, 'status')}`),
      name: brief(way.name ?? '') || undefined,
      from,
      to: stop < 0 ? to : this.#tail(effects.slice(stop), to),
      set: set.size > 0 ? Object.fromEntries(set) : undefined,
    };
    this.disposals.push(disposal);
    return disposal;
  }

  /** Ways that end alike share their automatic statuses. */
  #tail(effects: readonly Effect[], to: string): string {
    const id = JSON.stringify([effects, to]);
    const known = this.#tails.get(id);
    if (known) return known;
    const [first, ...rest] = effects;
    const calls = first !== undefined && !Array.isArray(first);
    const { key } = this.add(calls ? calling(first) : { key: 'set', name: this.say('Set', '赋值'), kind: 'auto' });
    this.#tails.set(id, key);
    this.link(key, to, {}, calls ? rest : effects);
    return key;
  }

  remark(kind: RemarkKind, line: number | undefined, en: string, zh: string, extension?: string): void {
    if (this.#said.has(en)) return;
    this.#said.add(en);
    this.remarks.push({ kind, flow: this.key, line, extension, message: { en, zh } });
  }

  /** Stands for foreign code, which is never run. `source` says what that was. */
  extension(title: string, source: string, line: number): Extension {
    const known = this.#extensions.get(source);
    if (known) return known;
    const name = this.#extensionNames.take(keyFrom(title, 'extension'));
    const extension = { name, label: title, note: brief(source, LIMITS.title) };
    this.#extensions.set(source, extension);
    const shown = brief(source);
    this.remark(
      'extension',
      line,
      `Supply the extension "${name}" in place of: ${shown}`,
      `请提供扩展“${name}”，以代替：${shown}`,
      name,
    );
    return extension;
  }

  /** A condition that is a design error until someone rewrites it, and never holds. */
  untranslated(source: string, line: number): string {
    const shown = brief(source);
    this.remark(
      'guard',
      line,
      `Rewrite this condition in FEEL, over a field that an extension sets if need be: ${shown}`,
      `请用 FEEL 改写此条件（必要时由扩展先写入字段）：${shown}`,
    );
    return `untranslated(${quote(shown)})`;
  }
}

export const calling = ({ name, label, note }: Extension): Box => ({
  key: name,
  name: label,
  kind: 'auto',
  call: name,
  note,
});
