import { z } from 'zod';
import type { Fields } from './fields/schema.ts';
import type { Imported } from './imported.ts';
import { LIMITS } from './limits.ts';
import { idSchema, instantSchema, keySchema, nameSchema, secrecySchema, urgencySchema } from './names.ts';

/** What only the operations console offers. */
export const REPAIRS = ['edit', 'reopen', 'handover', 'extend', 'migrate'] as const;

export const ACTIONS = [
  'start',
  'save',
  'send',
  'return',
  'withdraw',
  'resend',
  'urge',
  'circulate',
  'read',
  'reply',
  'addSigner',
  'removeSigner',
  'transfer',
  'delegate',
  'claim',
  'release',
  'amend',
  'cancel',
  'jump',
  'void',
  'suspend',
  'resume',
  ...REPAIRS,
] as const;
export type Action = (typeof ACTIONS)[number];
export type InboxAction = Exclude<Action, (typeof REPAIRS)[number]>;

const people = z.array(idSchema).max(LIMITS.recipients);
const fileName = z.string().min(1).max(LIMITS.fileName);

const attachmentChangeSchema = z.union([
  z.strictObject({
    name: fileName,
    content: z
      .string()
      .regex(/^[0-9a-f]{64}$/)
      .describe('The SHA-256 that the upload answered with'),
    replaces: idSchema.optional(),
    kind: nameSchema
      .optional()
      .describe("One of the flow's `attachmentKinds`; that of the file it replaces by default"),
  }),
  z.strictObject({ rename: idSchema, name: fileName }),
  z.strictObject({ remove: idSchema }),
]);
export type AttachmentChange = z.infer<typeof attachmentChangeSchema>;

const businessText = z.union([z.string().max(LIMITS.name), z.number()]).optional();

export const commandSchema = z.strictObject({
  id: idSchema,
  actor: idSchema,
  action: z.enum(ACTIONS),
  instance: idSchema.optional(),
  item: idSchema.optional().describe('A work item; for `read`, one mail'),
  post: idSchema.optional().describe('The unit of the post that the actor acts in'),
  flow: keySchema.optional(),
  title: z.string().max(LIMITS.title).optional(),
  urgency: urgencySchema.optional(),
  secrecy: secrecySchema.optional(),
  businessKey: idSchema.optional(),
  disposal: keySchema.optional(),
  to: z.union([people, z.record(keySchema, people)]).optional(),
  from: idSchema.optional(),
  assist: people.optional(),
  inform: people.optional(),
  status: keySchema.optional(),
  direct: z.boolean().optional(),
  placement: z.enum(['alongside', 'before', 'after']).optional(),
  order: z.enum(['together', 'inTurn']).optional(),
  wait: z.boolean().optional(),
  opinion: z.string().max(LIMITS.opinion).optional(),
  fields: z.record(z.string().max(LIMITS.key), z.unknown()).optional(),
  attachments: z.array(attachmentChangeSchema).max(LIMITS.attachments).optional(),
  until: instantSchema.optional().describe('For `extend`: the new deadline, in milliseconds since 1970'),
  version: z.int().min(1).optional().describe("For `migrate`; the flow's current version by default"),
  statuses: z
    .record(keySchema, keySchema)
    .optional()
    .describe('For `migrate`: old status keys to new, where they differ'),
  seen: z.int().min(0).optional(),
  business: z
    .strictObject({ matter: businessText, event: businessText, post: businessText, organisation: businessText })
    .optional(),
});
/** `imported` starts a document where another system left it. Only an import makes one, so no schema takes it. */
export type Command = z.infer<typeof commandSchema> & { imported?: Imported };

/** What the engine sends itself. Each names its visit, and is refused as `visit-gone` once that is not waiting. */
export type SystemCommand = { id: string; instance: string; visit: number } & (
  | { action: 'deadline' }
  | { action: 'continue' }
  /** The content of each of the status's `generate` entries, in their order. */
  | { action: 'generated'; contents: string[] }
  | { action: 'answer'; fields?: Fields | Record<string, unknown> }
);

type WithoutId<One> = One extends unknown ? Omit<One, 'id'> : never;
export type UnnamedSystemCommand = WithoutId<SystemCommand>;

export type AnyCommand = Command | SystemCommand;

export const isSystemCommand = (command: AnyCommand): command is SystemCommand => 'visit' in command;
