import { z } from 'zod';
import { idSchema } from '../../core/names.ts';
import { SHEET_FORMATS } from '../../interchange/sheets.ts';
import { readLogs } from '../../reconcile/log-reader.ts';
import {
  apply,
  type Comparison,
  compare,
  FINDINGS,
  type Finding,
  MOST_TASKS,
  resubmit,
  type Sides,
} from '../../reconcile/reconciler.ts';
import { BizTable } from '../../reconcile/table.ts';
import { messageOf } from '../../store/workspace-error.ts';
import { byOf, type Caller } from '../access/caller.ts';
import { admin } from '../access/rules.ts';
import { failure } from '../errors.ts';
import { checkSize, MAX_LOG_FILES, MAX_UPLOAD_BYTES } from '../limits.ts';
import { wholeNumber } from '../paging.ts';
import { gatewayFor } from '../reconciliation/gateway.ts';
import { rowsOf, sheetOf } from '../reconciliation/report.ts';
import type { Services } from '../services.ts';

const MOST_ROWS = 1_000;

const sourceSchema = z.strictObject({
  system: idSchema.describe("The name of the business system's token"),
  database: z
    .string()
    .trim()
    .min(1)
    .max(2_000)
    .describe("Its database's URL, or a SQLite file on the engine's machine"),
  password: z.string().max(1_000).optional().describe('Used for this call, and never stored'),
  from: wholeNumber.min(0).default(0),
  to: wholeNumber.default(Number.MAX_SAFE_INTEGER).describe('Milliseconds since 1970, exclusive'),
  logs: z.array(z.file()).max(MAX_LOG_FILES).default([]),
});
type Source = z.infer<typeof sourceSchema>;
type Call = { services: Services; caller: Caller };

function unusable(error: unknown): never {
  const cause = messageOf(error);
  throw failure('invalid-input', `The business database cannot be used: ${cause}`, `无法使用业务数据库：${cause}`);
}

/** Compares the three sides, and again after `act`, which gives how many tasks it changed. */
async function run(
  { services, caller }: Call,
  source: Source,
  act?: (sides: Sides, found: Comparison[]) => Promise<number>,
) {
  const { system, database, password, from, to } = source;
  if (to <= from) throw failure('invalid-input', 'The range ends before it begins.', '结束时间须晚于开始时间。');
  checkSize({ size: source.logs.reduce((total, { size }) => total + size, 0) }, MAX_UPLOAD_BYTES);
  const { gateway, requireRightSystem } = gatewayFor(services, caller, system);
  const { records, ...lines } = await readLogs(source.logs);
  const table = await BizTable.open(database, { password }).catch(unusable);
  const sides = { logged: records, table, engine: gateway };
  async function look() {
    const found = await compare(sides, from, to).catch(unusable);
    if (found) return found;
    throw failure(
      'too-large',
      `The range has more than ${MOST_TASKS} tasks. Narrow it.`,
      `该时间段的任务超过 ${MOST_TASKS} 个，请缩小范围。`,
    );
  }
  try {
    const before = await look();
    requireRightSystem();
    const changed = (await act?.(sides, before)) ?? 0;
    return { lines, changed, comparisons: act ? await look() : before };
  } finally {
    await table.close();
  }
}

async function report({ services, caller }: Call, { lines, changed, comparisons }: Awaited<ReturnType<typeof run>>) {
  const groups = Object.groupBy(comparisons, ({ finding }) => finding);
  const counts = Object.fromEntries(FINDINGS.map((finding) => [finding, groups[finding]?.length ?? 0]));
  const shown = FINDINGS.flatMap((finding) => groups[finding]?.slice(0, MOST_ROWS) ?? []);
  const rows = await rowsOf(services, caller, shown);
  return { ...lines, changed, total: comparisons.length, counts: counts as Record<Finding, number>, rows };
}

const audit = ({ services, caller }: Call, action: string, { system, from, to }: Source) =>
  services.engine.audit({ by: byOf(caller), action: `reconcile.${action}`, subject: system, detail: { from, to } });

export const reconcile = {
  preview: admin
    .route({
      method: 'POST',
      path: '/reconciliation/previews',
      summary: 'The log, BIZ_WF and the engine, side by side',
    })
    .input(sourceSchema)
    .handler(async ({ input, context }) => report(context, await run(context, input))),

  apply: admin
    .route({
      method: 'POST',
      path: '/reconciliation/runs',
      summary: 'Add to BIZ_WF from the log, and settle every unknown',
    })
    .input(sourceSchema)
    .handler(async ({ input, context }) => {
      const result = await run(context, input, async (sides, found) => {
        await audit(context, 'apply', input);
        return apply(sides, found);
      });
      return report(context, result);
    }),

  resubmit: admin
    .route({ method: 'POST', path: '/reconciliation/resubmissions', summary: 'Repeat the engine call of failed tasks' })
    .input(
      sourceSchema.extend({ id: idSchema.optional().describe('One task; every failed one in the range by default') }),
    )
    .handler(async ({ input, context }) => {
      const result = await run(context, input, async (sides, found) => {
        await audit(context, 'resubmit', input);
        return resubmit(sides, input.id === undefined ? found : found.filter(({ record }) => record.id === input.id));
      });
      return report(context, result);
    }),

  export: admin
    .route({ method: 'POST', path: '/reconciliation/exports', summary: 'The whole comparison as a spreadsheet' })
    .input(sourceSchema.extend({ format: z.enum(SHEET_FORMATS), language: z.enum(['en', 'zh']).default('en') }))
    .handler(async ({ input, context }) => {
      const { comparisons } = await run(context, input);
      await audit(context, 'export', input);
      return sheetOf(context.services, await rowsOf(context.services, context.caller, comparisons), input);
    }),
};
