import { expect, test } from 'vitest';
import { line, office } from '../office.testing.ts';
import { readScenarios } from './file.ts';
import { openInMemory } from './memory.ts';
import { runScenario } from './run.ts';

const flows = [line('f', [{ key: 'review', handlers: { people: 'chief' } }], [{ key: 'sum', type: 'money' }])];
const setup = { directory: office, flows, admins: [], timeZone: 'Asia/Shanghai', series: [], laterFlows: {} };
const read = (step) =>
  readScenarios(
    `format: liuzhuan.scenarios/1
directory: people.csv
flows: [f.flow.yaml]
scenarios:
  - name: one
    steps:
      - { actor: seller, action: start, flow: f, disposal: to_review, fields: { sum: 1.5 } }
      - ${step}
`,
    's.yaml',
  );

test.each([
  [
    'expect: { todo: [chief@review, chief@review] }',
    'expected todo ["chief@review","chief@review"], found ["chief@review"]',
  ],
  ['expect: { state: completed }', 'expected state "completed", found "running"'],
  ['expect: { fields: { sum: "1.51" } }', 'expected fields.sum "1.51", found 1.5'],
  ['expect: { fields: { total: null } }', 'found "no such field"'],
  ['{ actor: mayor, action: send, disposal: to_done }', 'expected it to be applied, found a refusal (not-holder)'],
  ['{ actor: chief, action: send, disposal: to_done, refused: true }', 'expected a refusal, found that it was applied'],
  [
    '{ actor: chief, action: send, refused: nobody }',
    'expected a refusal (nobody), found a refusal (disposal-required)',
  ],
  ['{ actor: chief, action: send, disposal: to_done, at: draft }', 'found a refusal'],
  ['clock: 2000-01-01T00:00:00Z', 'expected the clock to move forward'],
  ['answer: credit', 'expected a call to "credit", found none waiting'],
])('%s fails', async (step, message) => {
  const failure = await runScenario(read(step).scenarios[0], setup, openInMemory);
  expect(failure).toMatchObject({ step: 2, line: 8, message: expect.stringContaining(message) });
});

test.each([
  ['expect: { tood: [] }', 's.yaml:8: unknown key "tood"; the nearest is "todo"'],
  ['{ actor: chief, action: sned }', 's.yaml:8: "action" must be one of'],
  ['{ actor: chief, action: send, dispsal: x }', 'the nearest is "disposal"'],
  ['clock: tomorrow', 'write a time with its offset'],
])('%s is refused', (step, message) => {
  expect(() => read(step)).toThrow(message);
});
