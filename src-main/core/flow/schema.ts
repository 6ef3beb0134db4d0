import { z } from 'zod';
import { expressionSchema, fieldSchema } from '../fields/schema.ts';
import { LIMITS } from '../limits.ts';
import { idSchema, keySchema, nameSchema } from '../names.ts';

export const FLOW_FORMAT = 'liuzhuan.flow/1';

export const STATUS_KINDS = ['start', 'task', 'auto', 'split', 'join', 'subflow', 'handoff', 'end'] as const;
export const MODES = ['any', 'all', 'inTurn', 'vote', 'lead'] as const;
export const DISPOSAL_LIMITS = ['company', 'department', 'room', 'role', 'group'] as const;
export const FORBIDDABLE = [
  'transfer',
  'delegate',
  'addSigner',
  'removeSigner',
  'return',
  'direct',
  'withdraw',
  'choose',
] as const;
export const RELATIVE_UNITS = [
  'starter.company',
  'starter.department',
  'starter.room',
  'sender.company',
  'sender.department',
  'sender.room',
] as const;
export type StatusKind = (typeof STATUS_KINDS)[number];
export type Mode = (typeof MODES)[number];
export type DisposalLimit = (typeof DISPOSAL_LIMITS)[number];
export type Forbiddable = (typeof FORBIDDABLE)[number];

const names = z.union([nameSchema, z.array(nameSchema).min(1).max(LIMITS.recipients)]);
const keys = z.array(keySchema).max(LIMITS.fields);
const assignments = z.record(keySchema, expressionSchema);

const unitReference = z.union([
  z.enum(RELATIVE_UNITS),
  z.strictObject({ field: keySchema }),
  z.strictObject({ unit: idSchema }),
]);
export type UnitReference = z.infer<typeof unitReference>;

export const ruleSchema = z
  .strictObject({
    people: names.optional(),
    role: names.optional(),
    group: names.optional(),
    company: names.optional(),
    department: names.optional(),
    room: names.optional(),
    starter: z.literal(true).optional(),
    managerOf: z.enum(['starter', 'sender']).optional(),
    field: keySchema.optional().describe('The people in this field, or the members of the units in it'),
    headOf: unitReference.optional(),
    leaderOf: unitReference.optional().describe('The supervising leader (分管领导) of the unit'),
    clerkOf: unitReference.optional().describe('The receiving clerk of the unit'),
    within: unitReference.optional().describe('Holds a post in the unit; a company does not include its branches'),
    get except() {
      return z.union([ruleSchema, z.array(ruleSchema).min(1)]).optional();
    },
  })
  .meta({ id: 'Rule' });
export type Rule = z.infer<typeof ruleSchema>;

const rules = z.union([ruleSchema, z.array(ruleSchema).min(1).max(100)]);
/** A list of rules is their union. */
export type Rules = z.infer<typeof rules>;

const span = z.union([
  z.strictObject({ hours: z.number().positive().max(100_000) }),
  z.strictObject({ workingDays: z.int().positive().max(3_000) }),
]);
export type Span = z.infer<typeof span>;

const deadline = z.strictObject({
  after: span.optional(),
  byUrgency: z.strictObject({ normal: span.optional(), urgent: span.optional(), critical: span.optional() }).optional(),
  field: keySchema.optional().describe('A date field. When filled, the deadline is the end of that day'),
  reminders: z
    .array(z.union([z.strictObject({ before: span }), z.strictObject({ after: span })]))
    .max(20)
    .optional(),
  then: z
    .union([z.literal('remind'), z.strictObject({ disposal: keySchema }), z.strictObject({ transfer: rules })])
    .optional(),
});
export type DeadlineSetting = z.infer<typeof deadline>;

const call = z.union([
  keySchema,
  z.strictObject({
    name: keySchema,
    send: keys.optional().describe('The only fields that the extension is given'),
    receive: keys.optional().describe('The only fields that its answer may set'),
  }),
]);

const kinds = z.array(nameSchema).max(LIMITS.attachmentKinds);

const files = z.strictObject({
  edit: kinds.optional().describe('Kinds that can be replaced, renamed and removed here. Others can only be added'),
  require: kinds.optional().describe('Kinds that must be attached to send'),
  hide: kinds.optional().describe("Kinds that never reach this status's handlers"),
});

const generated = z.strictObject({
  template: nameSchema.describe('A .docx file in the template zone'),
  name: nameSchema.optional().describe("The attachment's name; the template's by default"),
  kind: nameSchema.optional(),
});
export type Generated = z.infer<typeof generated>;
const generate = z.array(generated).min(1).max(10).optional().describe('Attachments made from templates on entry');

const everyStatus = {
  key: keySchema,
  name: nameSchema.optional(),
  number: nameSchema.optional().describe('The series that numbers the document on first entry'),
  note: z
    .string()
    .max(LIMITS.title)
    .optional()
    .describe('What is still to be supplied or done here. Marked on the canvas'),
  position: z.strictObject({ x: z.number(), y: z.number() }).optional(),
};
const held = {
  files: files.optional(),
  require: keys.optional(),
  hide: keys.optional(),
  forbid: z.array(z.enum(FORBIDDABLE)).optional(),
  deadline: deadline.optional(),
};
const addressed = { handlers: rules.optional(), nobody: z.union([z.enum(['refuse', 'skip']), rules]).optional() };
const map = assignments.optional().describe("The other flow's field keys, to FEEL over this flow's fields");

export const statusSchemas = {
  start: z.strictObject({
    ...everyStatus,
    kind: z.literal('start'),
    starters: rules.optional(),
    edit: keys.optional(),
    ...held,
  }),
  task: z.strictObject({
    ...everyStatus,
    kind: z.literal('task').optional(),
    ...addressed,
    mode: z.enum(MODES).optional(),
    pass: z
      .union([
        z.strictObject({ above: z.number().min(0).lt(100) }),
        z.strictObject({ atLeast: z.number().gt(0).max(100) }),
        z.strictObject({ count: z.int().positive() }),
      ])
      .optional(),
    skipRepeat: z.boolean().optional(),
    generate,
    edit: keys.optional(),
    ...held,
  }),
  auto: z.strictObject({
    ...everyStatus,
    kind: z.literal('auto'),
    set: assignments.optional(),
    call: call.optional(),
    generate,
    deadline: held.deadline,
  }),
  split: z.strictObject({ ...everyStatus, kind: z.literal('split'), join: keySchema, each: z.boolean().optional() }),
  join: z.strictObject({
    ...everyStatus,
    kind: z.literal('join'),
    wait: z.union([z.enum(['all', 'any']), z.int().positive(), z.strictObject({ when: expressionSchema })]).optional(),
    merge: keys.optional(),
  }),
  subflow: z.strictObject({
    ...everyStatus,
    kind: z.literal('subflow'),
    flow: keySchema,
    ...addressed,
    order: z.enum(['together', 'inTurn']).optional(),
    wait: z.boolean().optional(),
    map,
    hide: held.hide,
    forbid: held.forbid,
    deadline: held.deadline,
  }),
  handoff: z.strictObject({
    ...everyStatus,
    kind: z.literal('handoff'),
    flow: keySchema,
    status: keySchema.optional().describe('Where the successor opens; its start status by default'),
    map,
    hide: held.hide,
  }),
  end: z.strictObject({
    ...everyStatus,
    kind: z.literal('end'),
    outcome: nameSchema.optional(),
    archive: z.boolean().optional(),
    filing: z
      .strictObject({
        department: unitReference.optional().describe("The starter's department by default"),
        class: z.union([nameSchema, z.strictObject({ field: keySchema })]).optional(),
      })
      .optional()
      .describe('The department and file class that its files are archived under'),
    distribute: z
      .strictObject({
        main: rules.optional(),
        copy: rules.optional(),
        open: z
          .strictObject({ flow: keySchema, map })
          .optional()
          .describe("Opens a linked draft of this flow for each addressed unit's clerk"),
      })
      .optional(),
    hide: held.hide,
  }),
};

const { start, task, auto, split, join, subflow, handoff, end } = statusSchemas;
const statusSchema = z.discriminatedUnion('kind', [start, task, auto, split, join, subflow, handoff, end]);
export type Status = z.infer<typeof statusSchema>;
export type StatusOf<Kind extends StatusKind> = z.infer<(typeof statusSchemas)[Kind]>;

export const disposalSchema = z.strictObject({
  key: keySchema,
  name: nameSchema.optional(),
  from: keySchema,
  to: keySchema,
  hint: z.string().max(LIMITS.title).optional(),
  against: z.boolean().optional(),
  when: expressionSchema.optional(),
  limits: z.array(z.enum(DISPOSAL_LIMITS)).optional(),
  handledBy: keySchema.optional(),
  allowed: rules.optional(),
  requireOpinion: z.boolean().optional(),
  set: assignments.optional(),
});
export type Disposal = z.infer<typeof disposalSchema>;

/** A flow exactly as its file says it: no default is filled in, so that saving it changes nothing. */
export const flowSchema = z.strictObject({
  format: z.literal(FLOW_FORMAT),
  key: keySchema,
  name: nameSchema.optional(),
  description: z.string().max(LIMITS.title).optional(),
  matterCode: nameSchema.optional(),
  fields: z.array(fieldSchema).max(LIMITS.fields).optional(),
  attachmentKinds: kinds.optional().describe('Such as 正文, 附件 and 发票'),
  statuses: z.array(statusSchema).min(1).max(LIMITS.statuses),
  disposals: z.array(disposalSchema).max(LIMITS.disposals),
});
export type FlowFile = z.infer<typeof flowSchema>;

export const kindOf = ({ kind = 'task' }: { kind?: StatusKind }): StatusKind => kind;
export const nameOf = (element: { key: string; name?: string; label?: string }): string =>
  element.name ?? element.label ?? element.key;
