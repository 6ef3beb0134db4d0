import { z } from 'zod';
import type { Command } from '../core/command.ts';
import { idSchema, instantSchema, nameSchema } from '../core/names.ts';

export const OPERATIONS = { start: 1, send: 2, withdraw: 3, return: 4, void: 5, cancel: 6 } as const;
export const STATES = { normal: 0, failed: 1, unknown: 2, resubmitted: 3 } as const;
export type State = (typeof STATES)[keyof typeof STATES];

const orNull = <Value>(schema: z.ZodType<Value>) => schema.nullable().default(null);

/** An id stored in another encoding reads as one that the engine never saw, and no URL's path can hold `.` or `..`. */
const commandIdSchema = idSchema.refine((id) => !/\uFFFD|^\.\.?$/.test(id), 'this id could never be settled');

/** A row of `BIZ_WF`, and with a `kind`, a line of a log file. */
export const recordSchema = z.object({
  /** The id of the first command. */
  id: commandIdSchema,
  /** How often it has been redone, and the id of the latest command. */
  attempt: z.int().min(0).max(1_000_000),
  commandId: commandIdSchema,
  /** When it was first sent. */
  at: instantSchema,
  matter: idSchema,
  businessKey: orNull(idSchema),
  instance: orNull(idSchema),
  visit: orNull(z.int32()),
  item: orNull(idSchema),
  event: orNull(nameSchema),
  operation: z.literal(Object.values(OPERATIONS)),
  operator: idSchema,
  post: orNull(nameSchema),
  organisation: orNull(nameSchema),
  state: z.literal(Object.values(STATES)),
  /** The engine's own word for why it failed. Until there is one, a failed command may still arrive. */
  code: orNull(idSchema),
  message: orNull(z.string()),
  /** The command as it was filled in, less its id. */
  form: z.record(z.string(), z.unknown()),
});
export type BizRecord = z.infer<typeof recordSchema>;

export const faultyKeys = ({ issues }: z.ZodError): string[] => [
  ...new Set(issues.map(({ path }) => String(path[0] ?? 'id'))),
];

/** A command for one of the six operations. Its `id` names the task: the same task always has the same one. */
export type Task = Omit<Command, 'action' | 'business' | 'imported'> & {
  action: keyof typeof OPERATIONS;
  business: NonNullable<Command['business']> & { matter: string | number };
  visit?: number;
};

export function recordOf({ id, visit, ...form }: Task, at: number): BizRecord {
  const { actor, action, businessKey, instance, item, business } = form;
  const described = Object.entries(business).map(([key, value]) => [key, value?.toString() || undefined]);
  return recordSchema.parse({
    ...{ id, attempt: 0, commandId: id, at, businessKey, instance, visit, item, form },
    ...Object.fromEntries(described),
    ...{ operation: OPERATIONS[action], operator: actor, state: STATES.unknown },
  });
}

type Progress = Pick<BizRecord, 'attempt' | 'state' | 'code'>;

export const isUnsettled = ({ state, code }: Progress): boolean =>
  state === STATES.unknown || (state === STATES.failed && code === null);

/** A record only moves forward, so lines and files may be read in any order, and any number of times. */
export const supersedes = (next: Progress, last: Progress): boolean =>
  next.attempt === last.attempt ? isUnsettled(last) && !isUnsettled(next) : next.attempt > last.attempt;

export function latestOf(records: Iterable<BizRecord>): Map<string, BizRecord> {
  const latest = new Map<string, BizRecord>();
  for (const record of records) {
    const last = latest.get(record.id);
    if (!last || supersedes(record, last)) latest.set(record.id, record);
  }
  return latest;
}
