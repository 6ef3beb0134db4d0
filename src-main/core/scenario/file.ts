import { z } from 'zod';
import { commandSchema } from '../command.ts';
import { personSchema } from '../directory/schema.ts';
import { readYaml } from '../input/yaml.ts';
import { INSTANCE_STATES } from '../instance.ts';
import { idSchema, keySchema } from '../names.ts';
import { seriesSchema } from '../numbers.ts';
import { REFUSAL_CODES } from '../refusals/refusal.ts';
import { timeZoneSchema } from '../time/calendar.ts';

const instant = z.iso.datetime({
  offset: true,
  error: 'write a time with its offset, such as 2026-03-02T09:00:00+08:00',
});
const texts = z.array(z.string());
const fields = z.record(z.string(), z.unknown());
const refused = z.union([z.boolean(), z.enum(REFUSAL_CODES)]).optional();

const document = z
  .int()
  .min(1)
  .optional()
  .describe('Picks a document: each one started, followed by its family, counting from 1');

const commandStep = commandSchema.omit({ id: true, instance: true, attachments: true }).extend({
  at: keySchema.optional().describe("Picks among the actor's work items by status"),
  holder: idSchema.optional().describe("With `at`: whose work item, where it is not the actor's own"),
  document,
  nth: z
    .int()
    .min(1)
    .optional()
    .describe("Picks among the work items that fit `at`, or for `read` among the actor's unread mail, counting from 1"),
  refused,
  attachments: z
    .array(
      z.union([
        z.strictObject({
          name: z.string(),
          text: z.string().optional(),
          replaces: z.string().optional(),
          kind: z.string().optional(),
        }),
        z.strictObject({ rename: z.string(), name: z.string() }),
        z.strictObject({ remove: z.string() }),
      ]),
    )
    .optional()
    .describe('Files are named by their names, and given as text'),
});
export type CommandStep = z.infer<typeof commandStep>;

const expectation = z.strictObject({
  state: z.enum(INSTANCE_STATES).optional(),
  outcome: z.string().nullable().optional(),
  documentNumber: z.string().nullable().optional(),
  title: z.string().optional(),
  urgency: commandSchema.shape.urgency,
  secrecy: commandSchema.shape.secrecy,
  fields: fields.optional(),
  doing: texts.optional(),
  todo: texts.optional().describe('person@status'),
  mail: texts.optional().describe('person:kind, unread only'),
  log: texts.optional().describe('actor:action, in order; the engine itself is "system"'),
  attachments: texts.optional(),
});
export type Expectation = z.infer<typeof expectation>;

const step = z.union([
  commandStep,
  z.strictObject({ clock: instant }),
  z.strictObject({ expect: expectation }),
  z.strictObject({
    answer: keySchema.describe('The name of the extension'),
    at: keySchema.optional(),
    document,
    fields: fields.optional(),
    refused,
  }),
  z.strictObject({ person: personSchema.partial().extend({ id: idSchema }) }),
  z.strictObject({ proxy: z.strictObject({ person: idSchema, proxy: idSchema, from: instant, to: instant }) }),
  z.strictObject({ publish: z.string().describe('A flow file, relative to this file') }),
]);
export type ScenarioStep = z.infer<typeof step>;

export const scenarioSchema = z.strictObject({
  name: z.string().min(1),
  clock: instant.optional(),
  steps: z.array(step).min(1),
});
export type Scenario = z.infer<typeof scenarioSchema> & { lines?: number[] };

export const scenarioFileSchema = z.strictObject({
  format: z.literal('liuzhuan.scenarios/1'),
  directory: z.string(),
  flows: texts.min(1),
  admins: z.array(idSchema).optional(),
  timeZone: timeZoneSchema.optional(),
  series: z.array(seriesSchema).optional(),
  scenarios: z.array(scenarioSchema).min(1),
});
export type ScenarioFile = Omit<z.infer<typeof scenarioFileSchema>, 'scenarios'> & { scenarios: Scenario[] };

export function readScenarios(text: string, fileName: string): ScenarioFile {
  const { value, lineOf } = readYaml(text, fileName, scenarioFileSchema);
  const scenarios = value.scenarios.map((one, index) => ({
    ...one,
    lines: one.steps.map((_, position) => lineOf(['scenarios', index, 'steps', position])),
  }));
  return { ...value, scenarios };
}
