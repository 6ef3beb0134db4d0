import { z } from 'zod';
import { idSchema } from '../../core/names.ts';
import { byOf, type Call, clearanceOf } from '../access/caller.ts';
import { admin } from '../access/rules.ts';
import { failure } from '../errors.ts';
import { sheetShape, wholeNumber } from '../inputs.ts';
import { checkSize, MAX_LOG_FILES, MAX_UPLOAD_BYTES } from '../limits.ts';
import { onOwnThread } from '../readers.ts';
import { gatewayFor } from '../reconciliation/gateway.ts';
import type { EngineSide, Reconciliation } from '../reconciliation/run.ts';
import { download } from '../transfers.ts';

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

/** What a reading thread needs, to do all but the engine's part of an action. */
function jobOf({ services, caller }: Call, action: Reconciliation['action'], source: Source) {
  const { system, from, to, logs } = source;
  if (to <= from) throw failure('invalid-input', 'The range ends before it begins.', '结束时间须晚于开始时间。');
  checkSize({ size: logs.reduce((total, { size }) => total + size, 0) }, MAX_UPLOAD_BYTES);
  const note = { by: byOf(caller), subject: system, detail: { from, to } };
  const audit: EngineSide['audit'] = (done) => services.engine.audit({ ...note, action: `reconcile.${done}` });
  const engine: EngineSide = { ...gatewayFor(services, caller, system), audit };
  return { query: { ...source, action, clearance: clearanceOf(services, caller.person) }, engine };
}

function run(call: Call, action: Reconciliation['action'], source: Source) {
  const { query, engine } = jobOf(call, action, source);
  return onOwnThread(call.services, (reader) => reader.read('reconcile', query, engine));
}

export const reconcile = {
  preview: admin
    .route({
      method: 'POST',
      path: '/reconciliation/previews',
      summary: 'The log, BIZ_WF and the engine, side by side',
    })
    .input(sourceSchema)
    .handler(({ input, context }) => run(context, 'preview', input)),

  apply: admin
    .route({
      method: 'POST',
      path: '/reconciliation/runs',
      summary: 'Add to BIZ_WF from the log, and settle every unknown',
    })
    .input(sourceSchema)
    .handler(({ input, context }) => run(context, 'apply', input)),

  resubmit: admin
    .route({ method: 'POST', path: '/reconciliation/resubmissions', summary: 'Repeat the engine call of failed tasks' })
    .input(
      sourceSchema.extend({ id: idSchema.optional().describe('One task; every failed one in the range by default') }),
    )
    .handler(({ input, context }) => run(context, 'resubmit', input)),

  export: admin
    .route({ method: 'POST', path: '/reconciliation/exports', summary: 'The whole comparison as a spreadsheet' })
    .input(sourceSchema.extend(sheetShape))
    .handler(async ({ input, context }) => {
      const { query, engine } = jobOf(context, 'export', input);
      const { timeZone } = context.services.engine.catalog.settings;
      const bytes = await onOwnThread(context.services, (reader) =>
        reader.read('exportReconciliation', { ...input, ...query, timeZone }, engine),
      );
      return download(new Blob([bytes]), `reconciliation.${input.format}`);
    }),
};
