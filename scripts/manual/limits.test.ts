import { expect, test } from 'vitest';
import { MAX_SIGN_IN_BYTES } from '../../src-main/api/http/sign-in.ts';
import * as api from '../../src-main/api/limits.ts';
import { LONGEST_RUN } from '../../src-main/api/routes/drill.ts';
import { MOST_IDS } from '../../src-main/api/routes/queues.ts';
import { LIMITS } from '../../src-main/core/limits.ts';
import { DEFAULT_MAX_STATES } from '../../src-main/core/proof/prove.ts';
import { MAX_STATES } from '../../src-main/core/proof/unstaffed.ts';
import { MOST_MEASURED } from '../../src-main/engine/diagnosis/heat.ts';
import { MOST_DOCUMENTS } from '../../src-main/engine/drill/generator.ts';
import { HEAP_MEBIBYTES } from '../../src-main/engine/extensions/run-module.ts';
import { MOST_ANSWER_BYTES, timeLimitSchema } from '../../src-main/engine/extensions/schema.ts';
import { MOST_STORED } from '../../src-main/engine/loop.ts';
import { MOST_WEBHOOKS } from '../../src-main/engine/notices/channels.ts';
import { XML_DEPTH, XML_ELEMENTS } from '../../src-main/interchange/convert/xml.ts';
import { MAX_PACK_BYTES, MOST_FLOWS } from '../../src-main/interchange/pack/pack.ts';
import { MOST_MERGED, MOST_UNPACKED } from '../../src-main/interchange/people/workbook.ts';
import { MOST_TASKS } from '../../src-main/reconcile/reconciler.ts';
import { settingsSchema } from '../../src-main/store/settings.ts';
import { tokensOf } from './pages.testing.ts';

const UNITS = { '': 1, MB: 1e6, KiB: 1024, MiB: 1024 ** 2, GiB: 1024 ** 3 };

/** By how each row begins. */
const ROWS = {
  'Statuses; disposals': [LIMITS.statuses, LIMITS.disposals, LIMITS.fields],
  'Kinds of attachment': [LIMITS.attachmentKinds],
  'Characters in a key': [LIMITS.key, LIMITS.id, LIMITS.name],
  'An expression': [LIMITS.expression, LIMITS.expressionDepth],
  'Nested splits': [LIMITS.splitDepth, LIMITS.familyDepth],
  'States in a proof': [DEFAULT_MAX_STATES, MAX_STATES],
  'Characters in a title': [LIMITS.title, LIMITS.opinion],
  'Characters in a `text`': [LIMITS.text, LIMITS.longText, LIMITS.fieldsSize],
  'Rows in a table': [LIMITS.tableRows],
  Attachments: [LIMITS.attachments, LIMITS.fileName],
  Seats: [LIMITS.fanOut],
  'People in `to`': [LIMITS.recipients],
  'Statuses passed': [LIMITS.automaticSteps, LIMITS.movesPerCommand],
  'An attachment': [settingsSchema.parse({ name: 'office' }).maxFileBytes],
  'A flow file': [LIMITS.fileSize],
  'An XML workflow': [XML_ELEMENTS, XML_DEPTH],
  'A staff workbook': [MOST_UNPACKED, MOST_MERGED],
  'A pack': [MAX_PACK_BYTES, MOST_FLOWS],
  'A JSON body': [api.MAX_JSON_BYTES, api.MAX_JSON_DEPTH],
  'An upload': [api.MAX_UPLOAD_BYTES],
  'A request to sign in': [MAX_SIGN_IN_BYTES],
  'Commands in a batch': [api.MAX_COMMANDS_AT_ONCE],
  'Items in a page': [api.MAX_PAGE_SIZE],
  'Unread mail': [LIMITS.unreadCounted],
  'Stored commands': [MOST_STORED],
  'Rows in an export': [api.MAX_EXPORTED_ROWS],
  'Queue entries': [MOST_IDS],
  'Instances that a heat map': [MOST_MEASURED],
  'The drill': [LONGEST_RUN, MOST_DOCUMENTS],
  'Seconds for a call': [timeLimitSchema.unwrap().maxValue],
  "An extension's answer": [MOST_ANSWER_BYTES, HEAP_MEBIBYTES * UNITS.MiB],
  Webhooks: [MOST_WEBHOOKS],
  'Tasks in one reconciliation': [MOST_TASKS, api.MAX_LOG_FILES],
};

function amountOf(figure) {
  const [digits, unit = ''] = figure.trim().split(' ');
  return Number(digits.replaceAll(',', '')) * UNITS[unit];
}

test('every figure in docs/limits.md is the one in the code', () => {
  const stated = tokensOf('docs/limits.md', 'table')
    .flatMap(({ rows }) => rows)
    .map(([what, most]) => [
      Object.keys(ROWS).find((start) => what.text.startsWith(start)) ?? what.text,
      most.text.split(';').map(amountOf),
    ]);
  expect(Object.fromEntries(stated)).toEqual(ROWS);
});
