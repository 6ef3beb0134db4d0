import { z } from 'zod';
import { LIMITS } from '../limits.ts';
import { idSchema, nameSchema, secrecySchema } from '../names.ts';

export const UNIT_KINDS = ['company', 'department', 'room'] as const;
export type UnitKind = (typeof UNIT_KINDS)[number];

const tags = z.array(nameSchema).max(200);

export const unitSchema = z.strictObject({
  id: idSchema.describe('A department is its bare code; other units are `company:CODE` and `room:CODE`'),
  kind: z.enum(UNIT_KINDS),
  name: nameSchema,
  shortName: nameSchema.optional().describe('Stands for `{company}` in a document number (机关代字)'),
  parent: idSchema.optional(),
  head: idSchema.optional(),
  leader: idSchema.optional().describe('The supervising leader (分管领导)'),
  clerk: idSchema.optional().describe('Who receives the documents addressed to the unit'),
  order: z.number(),
});
export type Unit = z.infer<typeof unitSchema>;

const postSchema = z.strictObject({
  unit: idSchema.optional().describe('Also names the post: a person has at most one in a unit'),
  title: nameSchema.optional(),
  roles: tags,
});
export type Post = z.infer<typeof postSchema>;

export const personSchema = z.strictObject({
  id: idSchema,
  name: nameSchema,
  posts: z.array(postSchema).min(1).max(50).describe('The first is the main post'),
  groups: tags,
  manager: idSchema.optional(),
  clearance: secrecySchema,
  active: z.boolean(),
  mobile: z.string().max(LIMITS.name).optional(),
  email: z.string().max(LIMITS.name).optional(),
  order: z.number(),
});
export type Person = z.infer<typeof personSchema>;

export const proxySchema = z.strictObject({
  id: idSchema,
  person: idSchema,
  proxy: idSchema,
  from: z.int().describe('Milliseconds since 1970, inclusive'),
  to: z.int().describe('Milliseconds since 1970, exclusive'),
});
export type ProxyWindow = z.infer<typeof proxySchema>;

export const directorySchema = z.strictObject({
  units: z.array(unitSchema),
  people: z.array(personSchema),
  proxies: z.array(proxySchema),
});

export interface DirectoryData {
  units: Unit[];
  people: Person[];
  proxies: ProxyWindow[];
}

export const unitId = (kind: UnitKind, code: string): string => (kind === 'department' ? code : `${kind}:${code}`);
export const unitCode = ({ kind, id }: Unit): string => (kind === 'department' ? id : id.slice(kind.length + 1));

/** A rule or an expression may name a unit by any of these. */
export const spellingsOf = (unit: Unit): string[] => [unit.name, unitCode(unit), unit.id];
