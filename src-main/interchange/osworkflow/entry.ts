import type { Command } from '../../core/command.ts';
import type { Directory } from '../../core/directory/directory.ts';
import type { Fields } from '../../core/fields/schema.ts';
import { readValue } from '../../core/fields/values.ts';
import type { Flow } from '../../core/flow/flow.ts';
import type { ImportedProperty, ImportedStep } from '../../core/imported.ts';
import type { InstanceState } from '../../core/instance.ts';
import { own } from '../../core/names.ts';
import { dateIn } from '../../core/time/calendar.ts';
import type { Words } from '../../core/words.ts';
import { fieldKeyOf } from '../convert/variables.ts';
import { STEP_NAMES, stepsIn } from './step-fields.ts';
import type { Row } from './tables.ts';

type StepRow = Row<'OS_CURRENTSTEP'>;

/** An OS_WFENTRY row, with the rows of the other tables that belong to it. */
export interface Entry {
  row: Row<'OS_WFENTRY'>;
  current: StepRow[];
  history: StepRow[];
  previous(step: StepRow, open: boolean): string[];
  properties: Row<'OS_PROPERTYENTRY'>[];
}

const STATES: Record<string, InstanceState> = { 0: 'draft', 1: 'running', 2: 'suspended', 3: 'voided', 4: 'completed' };
const TYPES = ['', 'boolean', 'int', 'long', 'double', 'string', 'text', 'date', 'object', 'xml', 'data', 'properties'];

function propertyOf(row: Row<'OS_PROPERTYENTRY'>): ImportedProperty {
  const { NUMBER_VALUE: whole, DATE_VALUE: date } = row;
  const type = TYPES[Number(row.ITEM_TYPE)] || row.ITEM_TYPE;
  const number = Number.isSafeInteger(Number(whole)) ? Number(whole) : whole;
  const values: Record<string, ImportedProperty['value'] | undefined> = {
    boolean: whole && whole !== '0',
    int: number,
    long: number,
    double: row.FLOAT_VALUE,
    date: date === undefined ? undefined : new Date(date).toISOString(),
    object: row.DATA_VALUE,
    data: row.DATA_VALUE,
  };
  return {
    name: row.ITEM_KEY,
    type,
    value: (type in values ? values[type] : (row.STRING_VALUE ?? row.DATA_VALUE)) ?? null,
  };
}

/** The statuses that a step became. Copies of one end in `-2`, `-3` and so on. */
function statusesOf(flow: Flow, { STEP_ID: step, STATUS: label }: StepRow, open: boolean): string[] {
  const keys = flow.file.statuses.map(({ key }) => key);
  const copies = (wanted: string) => keys.filter((key) => key === wanted || key.replace(/-\d+$/, '') === wanted);
  const exact = [...copies(STEP_NAMES.status(step, label)), ...copies(STEP_NAMES.status(step))];
  return open ? exact : [...exact, ...keys.filter((key) => key.startsWith(`${STEP_NAMES.status(step)}_`))];
}

function stepOf(flow: Flow, entry: Entry, row: StepRow, open: boolean): ImportedStep {
  const depth = (status: string) => flow.splitsAround(status).length * (entry.current.length > 1 ? -1 : 1);
  const statuses = statusesOf(flow, row, open).sort((a, b) => (open ? depth(a) - depth(b) : 0));
  const taken = statuses
    .flatMap((status) => flow.disposalsFrom(status))
    .find(({ key }) => key.replace(/-\d+$/, '') === `action${row.ACTION_ID}`);
  return {
    id: row.ID,
    step: row.STEP_ID,
    status: open ? statuses[0] : (taken?.from ?? statuses[0]),
    label: row.STATUS,
    owner: row.OWNER,
    caller: row.CALLER,
    action: row.ACTION_ID,
    disposal: open ? undefined : taken?.key,
    startedAt: row.START_DATE,
    finishedAt: row.FINISH_DATE,
    dueAt: row.DUE_DATE,
    previous: entry.previous(row, open),
    open,
  };
}

/** The properties that fit a field, and the fields that the flow would have set on its way through these steps. */
function fieldsOf(flow: Flow, steps: ImportedStep[], properties: ImportedProperty[], world: Surroundings): Fields {
  const fields: Fields = {};
  const write = (key: string, value: unknown) => {
    const field = flow.definitions.get(key);
    if (!field || field.formula) return;
    const isText = /^(text|longText|choice|person)$/.test(field.type) && value !== null && value !== undefined;
    fields[key] = readValue(field, isText ? String(value) : value, { directory: world.directory, problems: [] });
  };
  for (const { name, type, value } of properties) {
    if (type === 'object' || type === 'data') continue;
    write(fieldKeyOf(name), type === 'date' && value ? dateIn(world.timeZone, Date.parse(String(value))) : value);
  }
  // The input that named the first owner was never stored, but that owner was.
  const firstOwners = flow.disposalsFrom(flow.start.key).flatMap(({ set }) => own(set, STEP_NAMES.owner()) ?? []);
  for (const key of firstOwners) if (!own(fields, key)) write(key, steps[0]?.owner);
  const remembering = flow.fields.map(({ key }) => key).filter((key) => key.startsWith(STEP_NAMES.recentOwner([])));
  for (const { step, label, owner, open } of steps) {
    const keyOf = (name: (step?: string) => string) => (flow.definitions.has(name(step)) ? name(step) : name());
    write(keyOf(STEP_NAMES.label), label);
    write(keyOf(STEP_NAMES.owner), owner);
    if (!open) write(STEP_NAMES.closedAs, label);
    for (const key of remembering) if (owner && stepsIn(key).includes(step)) write(key, owner);
  }
  return fields;
}

/** Another flow may happen to have a workflow's name for its key. */
export const hasSteps = ({ file }: Flow): boolean => file.statuses.some(({ key }) => /^step\d/.test(key));

export interface Surroundings {
  directory: Directory;
  timeZone: string;
}

/** What starts an entry here where it stood there, or why nothing can. */
export function adoptionOf(entry: Entry, flow: Flow, world: Surroundings): Omit<Command, 'id' | 'actor'> | Words {
  const { ID: id, STATE } = entry.row;
  const given = own(STATES, STATE);
  if (!given) return { en: `its state, ${STATE}, is none of 0 to 4`, zh: `其状态 ${STATE} 不在 0 至 4 之内` };
  if ((given === 'running' || given === 'suspended') && entry.current.length === 0)
    return {
      en: 'it has not ended, but has no row in OS_CURRENTSTEP',
      zh: '它尚未结束，但 OS_CURRENTSTEP 中没有它的行',
    };
  const inOrder = (rows: StepRow[]) => rows.toSorted((a, b) => Number(a.ID) - Number(b.ID));
  const steps = [
    ...inOrder(entry.history).map((row) => stepOf(flow, entry, row, false)),
    ...inOrder(entry.current).map((row) => stepOf(flow, entry, row, true)),
  ];
  const kindAt = (status?: string) => (status === undefined ? undefined : (flow.settings(status).kind ?? 'task'));
  const isOver = given === 'completed' || given === 'voided';
  for (const step of steps) step.open &&= !isOver && kindAt(step.status) !== 'end';
  const open = steps.filter((step) => step.open);
  for (const { step, label, status, owner } of open) {
    if (kindAt(status) !== 'task') {
      return {
        en: `it stands at step ${step} (${label}), and "${flow.key}" has no status for that which people hold`,
        zh: `它停在步骤 ${step}（${label}），而“${flow.key}”中没有对应的人工状态`,
      };
    }
    if (owner !== undefined && !world.directory.person(owner)) {
      return {
        en: `the owner of its step ${step}, "${owner}", is in neither OS_USER nor the directory`,
        zh: `其步骤 ${step} 的所有者“${owner}”既不在 OS_USER 中，也不在通讯录中`,
      };
    }
  }
  const unstarted = given === 'draft' && steps.length === 0;
  const live = open.length === 0 ? 'completed' : given === 'suspended' ? given : 'running';
  const properties = entry.properties.map(propertyOf);
  return {
    action: 'start',
    flow: flow.key,
    title: `${flow.name} #${id}`,
    businessKey: `osworkflow:${id}`,
    fields: fieldsOf(flow, steps, properties, world),
    imported: { system: 'OSWorkflow', id, state: isOver || unstarted ? given : live, steps, properties },
  };
}
