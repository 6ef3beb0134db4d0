import type { Column, Field, FieldType } from '../../../src-main/core/fields/schema.ts';
import type { FlowFile } from '../../../src-main/core/flow/schema.ts';
import { type FieldName, renameInExpression } from './expressions.ts';
import { mapReferences } from './references.ts';
import { rekeyed, swapping } from './rename.ts';
import { patched, replaced, unlessEmpty } from './values.ts';

export const withFields = (flow: FlowFile, fields: Field[]): FlowFile => patched(flow, { fields: unlessEmpty(fields) });

export const updateField = (flow: FlowFile, field: Field): FlowFile =>
  withFields(flow, replaced(flow.fields ?? [], field));

/** Expressions and handler rules that read the field stay as they are, for the checks to report. */
export function removeField(flow: FlowFile, key: string): FlowFile {
  const rest = withFields(flow, flow.fields?.filter((field) => field.key !== key) ?? []);
  return mapReferences(rest, { field: (one) => (one === key ? undefined : one) });
}

/** Drops what the new type cannot have. */
export function withType<Definition extends Field | Column>(definition: Definition, type: FieldType): Definition {
  const { options, columns }: Field = definition;
  return patched<Field>(definition, {
    type,
    default: undefined,
    options: type.startsWith('choice') ? options : undefined,
    columns: type === 'table' ? columns : undefined,
  }) as Definition;
}

/** Changes a table's default rows in step with its columns. */
function mapDefaultRows(table: Field, keyMap: (key: string) => string | undefined): Field['default'] {
  if (!Array.isArray(table.default)) return table.default;
  return table.default.map((row) =>
    Object.fromEntries(
      Object.entries(row ?? {}).flatMap(([key, cell]) => (keyMap(key) === undefined ? [] : [[keyMap(key), cell]])),
    ),
  );
}

export function withColumns(table: Field, columns: Column[]): Field {
  const kept = (key: string) => columns.find((column) => column.key === key)?.key;
  return patched(table, { columns: unlessEmpty(columns), default: mapDefaultRows(table, kept) });
}

export function renameField(flow: FlowFile, old: FieldName, key: string): FlowFile {
  const swap = swapping(old.key, key);
  const mapped = mapReferences(flow, {
    ...(old.table === undefined && { field: swap }),
    expression: (source, table) => renameInExpression(source, { fields: flow.fields ?? [], table }, old, key),
  });
  const { fields = [] } = mapped;
  const table = fields.find((field) => field.key === old.table);
  if (!table) return withFields(mapped, rekeyed(fields, old.key, key));
  const columns = rekeyed(table.columns ?? [], old.key, key);
  return updateField(mapped, patched(table, { columns, default: mapDefaultRows(table, swap) }));
}
