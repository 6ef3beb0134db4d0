import { type Unit, type UnitKind, unitCode, unitId } from '../../core/directory/schema.ts';
import { nameKey } from './cells.ts';

const keyOf = (scope: Unit | undefined, by: 'code' | 'name', word: string) => `${scope?.id ?? ''}\n${by}\n${word}`;

/** The organisation while a file is read into it. It holds copies, which may be changed. */
export class Tree {
  readonly #byId: Map<string, Unit>;
  /** Each unit under every scope that it is in, since a province has thousands of units and few distinct names. */
  readonly #index = new Map<string, Set<Unit>>();

  constructor(units: Unit[]) {
    this.#byId = new Map(units.map((unit) => [unit.id, { ...unit }]));
    for (const unit of this.#byId.values()) this.#enter(unit);
  }

  get units(): Unit[] {
    return [...this.#byId.values()];
  }

  /** The unit and those above it, nearest first. */
  line(id: string | undefined): Unit[] {
    const line: Unit[] = [];
    for (let unit = this.#byId.get(id ?? ''); unit && !line.includes(unit); unit = this.#byId.get(unit.parent ?? '')) {
      line.push(unit);
    }
    return line;
  }

  /** Whether `unit` is `scope` or lies in it. A branch company is not in its parent. */
  isIn(unit: Unit, scope: Unit): boolean {
    return this.#scopesOf(unit).includes(scope);
  }

  withCode(code: string, scope?: Unit): Unit[] {
    return [...(this.#index.get(keyOf(scope, 'code', code)) ?? [])];
  }

  withName(name: string, scope?: Unit): Unit[] {
    return [...(this.#index.get(keyOf(scope, 'name', nameKey(name))) ?? [])];
  }

  called(word: string, scope?: Unit): Unit[] {
    return [...new Set([...this.withName(word, scope), ...this.withCode(word, scope)])];
  }

  /** A code that is taken elsewhere gets its parent's in front, so that two companies can each have a department 01. */
  add(kind: UnitKind, code: string, name: string, parent: Unit | undefined): Unit {
    let id = unitId(kind, code);
    if (this.#byId.has(id) && parent) id = unitId(kind, `${unitCode(parent)}-${code}`);
    const wanted = id;
    for (let copy = 2; this.#byId.has(id); copy++) id = `${wanted}~${copy}`;
    const unit = { id, kind, name, ...(parent && { parent: parent.id }), order: Number.POSITIVE_INFINITY };
    this.#byId.set(id, unit);
    this.#enter(unit);
    return unit;
  }

  /** Other rows of the file still find it by its former name. */
  rename(unit: Unit, name: string): void {
    this.#enter(Object.assign(unit, { name }));
  }

  #scopesOf(unit: Unit): Unit[] {
    const line = this.line(unit.id);
    return line.slice(0, line.findIndex(({ kind }) => kind === 'company') + 1 || undefined);
  }

  /** Its code, and the one that a file gave before `add` made it unique. */
  #codesOf(unit: Unit): string[] {
    const code = unitCode(unit);
    const prefix = this.line(unit.parent)
      .map((above) => `${unitCode(above)}-`)
      .find((candidate) => code.startsWith(candidate));
    return [code, code.slice(prefix?.length).replace(/~\d+$/, '')];
  }

  #enter(unit: Unit): void {
    const codes = this.#codesOf(unit);
    for (const scope of [undefined, ...this.#scopesOf(unit)]) {
      for (const key of [
        keyOf(scope, 'name', nameKey(unit.name)),
        ...codes.map((code) => keyOf(scope, 'code', code)),
      ]) {
        this.#index.set(key, (this.#index.get(key) ?? new Set<Unit>()).add(unit));
      }
    }
  }
}
