import { type Unit, type UnitKind, unitCode, unitId } from '../../core/directory/schema.ts';
import { nameKey } from './cells.ts';

/** The organisation while a file is read into it. It holds copies, which may be changed. */
export class Tree {
  readonly #byId = new Map<string, Unit>();
  readonly #byWord = new Map<string, Set<Unit>>();

  constructor(units: Unit[]) {
    for (const unit of units) this.#index({ ...unit });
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
    return this.line(unit.id).find((above) => above === scope || above.kind === 'company') === scope;
  }

  withCode(code: string): Unit[] {
    return this.#called(code).filter((unit) => this.#codesOf(unit).includes(code));
  }

  withName(name: string): Unit[] {
    return this.#called(name).filter((unit) => nameKey(unit.name) === nameKey(name));
  }

  /** A code that is taken elsewhere gets its parent's in front, so that two companies can each have a department 01. */
  add(kind: UnitKind, code: string, name: string, parent: Unit | undefined): Unit {
    let id = unitId(kind, code);
    if (this.#byId.has(id) && parent) id = unitId(kind, `${unitCode(parent)}-${code}`);
    const wanted = id;
    for (let copy = 2; this.#byId.has(id); copy++) id = `${wanted}~${copy}`;
    return this.#index({ id, kind, name, ...(parent && { parent: parent.id }), order: Number.POSITIVE_INFINITY });
  }

  rename(unit: Unit, name: string): void {
    this.#index(Object.assign(unit, { name }));
  }

  #called(word: string): Unit[] {
    return [...(this.#byWord.get(nameKey(word)) ?? [])];
  }

  #codesOf(unit: Unit): string[] {
    const code = unitCode(unit);
    const prefix = this.line(unit.parent)
      .map((above) => `${unitCode(above)}-`)
      .find((candidate) => code.startsWith(candidate));
    return prefix ? [code, code.slice(prefix.length).replace(/~\d+$/, '')] : [code];
  }

  #index(unit: Unit): Unit {
    this.#byId.set(unit.id, unit);
    const parts = unitCode(unit).replace(/~\d+$/, '').split('-');
    for (const word of [unit.name, unitCode(unit), ...parts.map((_, start) => parts.slice(start).join('-'))]) {
      this.#byWord.set(nameKey(word), (this.#byWord.get(nameKey(word)) ?? new Set<Unit>()).add(unit));
    }
    return unit;
  }
}
