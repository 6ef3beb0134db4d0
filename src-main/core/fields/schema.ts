import { z } from 'zod';
import { LIMITS } from '../limits.ts';
import { keySchema, nameSchema } from '../names.ts';

export const expressionSchema = z.string().min(1).max(LIMITS.expression);

export const COLUMN_TYPES = [
  'text',
  'longText',
  'number',
  'money',
  'boolean',
  'date',
  'choice',
  'choices',
  'person',
  'people',
  'department',
  'departments',
] as const;
export const FIELD_TYPES = [...COLUMN_TYPES, 'table'] as const;
export type FieldType = (typeof FIELD_TYPES)[number];

/** `date` is `YYYY-MM-DD`; `money` has at most two decimals; people and units are ids. Unfilled is null. */
export type CellValue = string | number | boolean | string[] | null;
export type Row = Record<string, CellValue>;
export type FieldValue = CellValue | Row[];
export type Fields = Record<string, FieldValue>;

const shared = {
  key: keySchema,
  label: nameSchema.optional(),
  hint: z.string().max(LIMITS.title).optional(),
  options: z.array(nameSchema).max(LIMITS.tableRows).optional(),
  default: z.json().optional(),
  formula: expressionSchema.optional().describe('FEEL. Nobody can write a field that has one'),
  required: z.boolean().optional().describe('Must be filled to send from any status where it can be edited'),
  rules: z
    .array(z.strictObject({ check: expressionSchema, message: z.string().min(1).max(LIMITS.title) }))
    .max(50)
    .optional()
    .describe('Each `check` must hold, once the value is filled, to send from a status where it can be edited'),
};

const columnSchema = z.strictObject({ ...shared, type: z.enum(COLUMN_TYPES) });
export type Column = z.infer<typeof columnSchema>;

export const fieldSchema = z.strictObject({
  ...shared,
  type: z.enum(FIELD_TYPES),
  columns: z.array(columnSchema).max(100).optional(),
  section: nameSchema.optional().describe('The heading that the form shows it under'),
  showWhen: expressionSchema.optional().describe('FEEL. While it does not hold, the field is hidden and empty'),
});
export type Field = z.infer<typeof fieldSchema>;
