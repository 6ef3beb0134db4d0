import { z } from 'zod';
import { INSTANCE_STATES } from '../core/instance.ts';
import { secrecySchema, urgencySchema } from '../core/names.ts';
import type { SummaryRow } from '../store/reads/summary.ts';
import type { Services } from './services.ts';

export const stateSchema = z.enum(INSTANCE_STATES);

export const todoEntrySchema = z.object({ item: z.string(), person: z.string(), status: z.string() });

export const summarySchema = z.object({
  instance: z.string(),
  flow: z.string(),
  version: z.int(),
  flowName: z.string(),
  title: z.string().nullable().describe("Null when it is above the reader's clearance"),
  urgency: urgencySchema,
  secrecy: secrecySchema,
  state: stateSchema,
  outcome: z.string().optional(),
  documentNumber: z.string().optional(),
  starter: z.string(),
  startedAt: z.number(),
  endedAt: z.number().optional(),
});
type Summary = z.infer<typeof summarySchema>;

type WithoutNulls<Row> = { [Key in keyof Row]: null extends Row[Key] ? NonNullable<Row[Key]> | undefined : Row[Key] };

export const withoutNulls = <Row extends object>(row: Row): WithoutNulls<Row> =>
  Object.fromEntries(Object.entries(row).filter(([, value]) => value !== null)) as WithoutNulls<Row>;

/** Keeps the row's other columns. */
export function summaryOf<Row extends SummaryRow>({ engine }: Services, row: Row, clearance: number) {
  return {
    ...withoutNulls(row),
    flowName: engine.catalog.flow(row.flow, row.version)?.name ?? row.flow,
    title: row.secrecy <= clearance ? row.title : null,
  } as Omit<WithoutNulls<Row>, 'title'> & Pick<Summary, 'flowName' | 'title'>;
}

export const statusNameOf = ({ engine }: Services, { flow, version }: SummaryRow, status: string): string =>
  engine.catalog.flow(flow, version)?.nameOf(status) ?? status;
