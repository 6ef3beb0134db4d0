import { z } from 'zod';
import { MAIL_KINDS } from '../../core/decision.ts';
import { idSchema } from '../../core/names.ts';
import { partId } from '../../core/tree/waits.ts';
import { refusalWithin } from '../../engine/diagnosis/cause.ts';
import type { SummaryRow } from '../../store/reads/summary.ts';
import type { WorkItemTable } from '../../store/tables.ts';
import { type Caller, clearanceOf } from '../access/caller.ts';
import { participant, requireActor } from '../access/rules.ts';
import { notFound, wordsSchema } from '../errors.ts';
import { flag } from '../inputs.ts';
import { filterShape, pageOf, pageSchema, pagingOf, pagingShape, type SortKeys } from '../paging.ts';
import { readerFor, type Services } from '../services.ts';
import { statusNameOf, summaryOf, summarySchema, todoEntrySchema } from '../summary.ts';

const personInput = z.strictObject({ person: idSchema });
const listInput = personInput.extend({ ...filterShape, ...pagingShape });
const placeSchema = todoEntrySchema.extend({ statusName: z.string() });

const todoSchema = summarySchema.extend({
  ...placeSchema.shape,
  person: z.string().describe('The holder: someone else where the item is held as a proxy'),
  capacity: z.enum(['assistant', 'delegate']).optional(),
  sender: z.string().optional(),
  since: z.number(),
  due: z.number().optional(),
});

const handledSchema = summarySchema.extend({
  at: z.number().describe('Doing: when the person last took part. Done: when it ended'),
  todo: z.array(placeSchema).describe('Where it is now; the first 20 work items'),
});

const mailSchema = summarySchema.extend({
  instance: z.string().describe('Empty, as is the rest of the summary, in a notice about no document'),
  mail: z.string().describe("A `read` command's `item`"),
  kind: z.enum(MAIL_KINDS),
  at: z.number(),
  from: z.string().optional(),
  note: z.string().optional(),
  unit: z.string().optional(),
  opened: z.string().optional(),
  readAt: z.number().optional(),
  refusal: z.object({ code: z.string(), message: wordsSchema }).optional().describe('In a `refused` notice'),
});

const NO_DOCUMENT = {
  flow: '',
  version: 0,
  title: '',
  urgency: 'normal',
  secrecy: 0,
  state: 'voided',
  starter: '',
  startedAt: 0,
};

function scopeOf(services: Services, caller: Caller, person: string) {
  if (!caller.actsAsAdmin) requireActor(caller, person);
  const { catalog, clock } = services.engine;
  if (!catalog.directory.person(person)) throw notFound('person', '人员', person);
  const holderClearance = clearanceOf(services, person);
  const clearance = Math.min(holderClearance, clearanceOf(services, caller.person));
  return { person, principals: catalog.directory.principalsOf(person, clock.now()), holderClearance, clearance };
}

/** A notice may be about no document of the reader's, and still quote a secret one. */
function noticeWithin(clearance: number, stored: string) {
  const { secrecy, action, ...refusal } = JSON.parse(stored);
  return { action, ...refusalWithin(secrecy <= clearance, refusal) };
}

const queryOf = <Input extends z.infer<typeof listInput>>(
  services: Services,
  caller: Caller,
  input: Input,
  keys: SortKeys = ['long', 'id'],
) => ({
  ...input,
  ...pagingOf(input, keys),
  ...scopeOf(services, caller, input.person),
});

const placeOf = (services: Services, row: SummaryRow, { number, person, status }: WorkItemTable) => ({
  item: partId({ id: row.instance }, number),
  person,
  status,
  statusName: statusNameOf(services, row, status),
});

const handled = (name: 'doing' | 'done', view: 'V_Doing' | 'V_Done', summary: string) =>
  participant
    .route({ method: 'GET', path: `/people/{person}/${name}`, summary })
    .input(listInput)
    .output(pageSchema(handledSchema))
    .handler(async ({ input, context: { services, caller } }) => {
      const query = queryOf(services, caller, input);
      return pageOf(await readerFor(services, input).read('handled', { ...query, view }), (row) => ({
        ...summaryOf(services, row, query.clearance),
        todo: row.todo.map((item) => placeOf(services, row, item)),
      }));
    });

export const lists = {
  todo: participant
    .route({ method: 'GET', path: '/people/{person}/todo', summary: 'Work items, with those held as a proxy' })
    .input(listInput)
    .output(pageSchema(todoSchema))
    .handler(async ({ input, context: { services, caller } }) => {
      const query = queryOf(services, caller, input, ['long', 'id', 'int']);
      const page = await readerFor(services, input).read('todo', query);
      const { flow } = services.engine.catalog;
      const timed = page.items.filter((row) => flow(row.flow, row.version)?.settings(row.status).deadline);
      const times = timed.length > 0 ? await services.reader.read('dueTimes', timed) : [];
      return pageOf(page, (row) => ({
        ...summaryOf(services, row, query.clearance),
        ...placeOf(services, row, row),
        due: times[timed.indexOf(row)],
      }));
    }),

  doing: handled('doing', 'V_Doing', 'Unended documents that the person has sent on'),
  done: handled('done', 'V_Done', 'Ended documents that the person sent on'),

  mail: participant
    .route({ method: 'GET', path: '/people/{person}/mail', summary: 'Mail' })
    .input(listInput.extend({ unread: flag.optional(), kind: z.enum(MAIL_KINDS).optional() }))
    .output(pageSchema(mailSchema))
    .handler(async ({ input, context: { services, caller } }) => {
      const query = queryOf(services, caller, input);
      return pageOf(await readerFor(services, input).read('mail', query), (stored) => {
        const row = (stored.flow === null ? { ...stored, ...NO_DOCUMENT } : stored) as typeof stored & SummaryRow;
        const { note, refusal, ...summary } = summaryOf(services, row, query.clearance);
        const said =
          summary.title === null ? {} : { note, refusal: refusal ? noticeWithin(query.clearance, refusal) : undefined };
        return { ...summary, ...said, mail: row.id };
      });
    }),

  dismiss: participant
    .route({ method: 'POST', path: '/people/{person}/mail/{mail}/dismiss', summary: 'Mark a `refused` notice read' })
    .input(personInput.extend({ mail: idSchema }))
    .handler(async ({ input: { person, mail }, context: { services, caller } }) => {
      requireActor(caller, person);
      if (!(await services.engine.dismissNotice(person, mail))) throw notFound('notice', '通知', mail);
    }),

  counts: participant
    .route({ method: 'GET', path: '/people/{person}/counts', summary: 'The sizes of to-do, doing and unread mail' })
    .input(personInput)
    .output(z.object({ todo: z.int(), doing: z.int(), unread: z.int().describe('It stops at 1,000') }))
    .handler(({ input, context: { services, caller } }) =>
      services.reader.read('counts', scopeOf(services, caller, input.person)),
    ),
};
