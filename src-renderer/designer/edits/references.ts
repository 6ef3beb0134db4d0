import { dequal } from 'dequal';
import type { Column, Field } from '../../../src-main/core/fields/schema.ts';
import type { AnyStatus } from '../../../src-main/core/flow/flow.ts';
import type { DeadlineSetting, Disposal, FlowFile, Rule, Rules, Status } from '../../../src-main/core/flow/schema.ts';
import { UNIT_RELATIONS } from '../../canvas/relations.ts';
import { patched, unlessEmpty } from './values.ts';

/** The key to use in place of this one, or undefined if it is gone. */
type KeyMap = (key: string) => string | undefined;

interface Mapping {
  status: KeyMap;
  disposal: KeyMap;
  field: KeyMap;
  flow(key: string): string;
  /** `table`: the field whose column the expression belongs to. */
  expression(source: string, table?: Field): string;
}

const same = (key: string) => key;
const UNCHANGED: Mapping = { status: same, disposal: same, field: same, flow: same, expression: same };

/** An unchanged value stays the very same object, so that the canvas does not redraw it. */
function changed<Value extends object>(value: Value, changes: Partial<Value>): Value {
  const next = patched(value, changes);
  return dequal(next, value) ? value : next;
}

/**
 * Visits every place where one part of a flow names another. Where dropping a name that is gone would quietly change
 * who gets a document or which way it goes, the name stays, and the checks report it.
 */
export function mapReferences(flow: FlowFile, given: Partial<Mapping>): FlowFile {
  const to = { ...UNCHANGED, ...given };
  const needed = (key: string, map: KeyMap) => map(key) ?? key;
  const fields = (keys?: string[]) => (keys?.length ? unlessEmpty(keys.flatMap((key) => to.field(key) ?? [])) : keys);
  const expression = (source?: string, table?: Field) => source && to.expression(source, table);

  function assignments(record: Record<string, string> | undefined, keyMap: KeyMap) {
    if (!unlessEmpty(record)) return record;
    const entries = Object.entries(record ?? {}).flatMap(([key, source]) => {
      const target = keyMap(key);
      return target === undefined ? [] : [[target, to.expression(source)]];
    });
    return unlessEmpty<Record<string, string>>(Object.fromEntries(entries));
  }

  function orField<Other extends string | { unit: string } | undefined>(value: Other | { field: string }) {
    return typeof value === 'object' && 'field' in value ? { field: needed(value.field, to.field) } : value;
  }

  function rule(one: Rule): Rule {
    const units = UNIT_RELATIONS.map((relation) => [relation, orField(one[relation])]);
    const field = one.field && needed(one.field, to.field);
    return patched(one, { ...Object.fromEntries(units), field, except: one.except && rules(one.except) });
  }
  const rules = (some: Rules): Rules => (Array.isArray(some) ? some.map(rule) : rule(some));

  function expiry(then: DeadlineSetting['then']): DeadlineSetting['then'] {
    if (typeof then !== 'object') return then;
    if ('transfer' in then) return { transfer: rules(then.transfer) };
    const disposal = to.disposal(then.disposal);
    return disposal === undefined ? undefined : { disposal };
  }

  function status(one: Status): Status {
    const { deadline, call, distribute, nobody, filing, ...settings }: AnyStatus = one;
    const open = distribute?.open;
    const wait = one.kind === 'join' &&
      typeof one.wait === 'object' && { wait: { when: to.expression(one.wait.when) } };
    return changed<AnyStatus>(one, {
      ...wait,
      edit: fields(settings.edit),
      require: fields(settings.require),
      hide: fields(settings.hide),
      merge: fields(settings.merge),
      handlers: settings.handlers && rules(settings.handlers),
      starters: settings.starters && rules(settings.starters),
      nobody: typeof nobody === 'object' ? rules(nobody) : nobody,
      set: assignments(settings.set, to.field),
      map: assignments(settings.map, same),
      join: settings.join && needed(settings.join, to.status),
      flow: settings.flow && to.flow(settings.flow),
      call: typeof call === 'object' ? patched(call, { send: fields(call.send), receive: fields(call.receive) }) : call,
      deadline:
        deadline &&
        patched(deadline, { field: deadline.field && to.field(deadline.field), then: expiry(deadline.then) }),
      filing: filing && patched(filing, { department: orField(filing.department), class: orField(filing.class) }),
      distribute:
        distribute &&
        patched(distribute, {
          main: distribute.main && rules(distribute.main),
          copy: distribute.copy && rules(distribute.copy),
          open: open && patched(open, { flow: to.flow(open.flow), map: assignments(open.map, same) }),
        }),
    }) as Status;
  }

  const disposal = (one: Disposal) =>
    changed(one, {
      from: needed(one.from, to.status),
      to: needed(one.to, to.status),
      handledBy: one.handledBy && to.status(one.handledBy),
      when: expression(one.when),
      allowed: one.allowed && rules(one.allowed),
      set: assignments(one.set, to.field),
    });

  const computed = (one: Field | Column, table?: Field) => ({
    formula: expression(one.formula, table),
    rules: one.rules?.map((check) => ({ ...check, check: to.expression(check.check, table) })),
  });
  const field = (one: Field) =>
    changed(one, {
      ...computed(one),
      showWhen: expression(one.showWhen),
      columns: one.columns?.map((column) => changed(column, computed(column, one))),
    });

  return patched(flow, {
    fields: flow.fields?.map(field),
    statuses: flow.statuses.map(status),
    disposals: flow.disposals.map(disposal),
  });
}
