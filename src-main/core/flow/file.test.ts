import { globSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readCheckedFlows, readFlow, writeFlow } from './file.ts';

const TEXT = `# Leave requests
format: liuzhuan.flow/1
key: leave
statuses:
  - { key: draft, kind: start }
  # The manager decides.
  - key: review
    handlers: { role: head }
  - { key: done, kind: end }
disposals:
  - { key: submit, from: draft, to: review }
  - { key: pass, from: review, to: done }
`;
const changed = (from, to) => TEXT.replace(from, to);

describe('a faulty file is refused with its line and cause', () => {
  test.each([
    ['handlers:', 'handler:', 'f.yaml:8: unknown key "handler"; the nearest is "handlers"'],
    ['{ role: head }', '{ rol: head }', 'f.yaml:8: unknown key "rol"; the nearest is "role"'],
    [
      '{ role: head }',
      '[{ role: head, except: { peple: x } }]',
      'f.yaml:8: unknown key "peple"; the nearest is "people"',
    ],
    ['disposals:', 'disposal:', 'f.yaml:10: unknown key "disposal"; the nearest is "disposals"'],
    ['kind: end', 'kind: finish', /f.yaml:9: "kind" must be one of: start, task, auto/],
    ['handlers: { role: head }', 'mode: each', 'f.yaml:8: "mode" must be one of: any, all, inTurn, vote, lead'],
    ['handlers: { role: head }', 'deadline: { after: { days: 3 } }', /f.yaml:8: .*unknown key "days"/s],
    ['from: review, ', '', 'f.yaml:12: "from" is missing'],
    ['flow/1', 'flow/2', 'f.yaml:2: "format" must be one of: liuzhuan.flow/1'],
    ['key: leave', 'key: leave\nkey: again', /f.yaml:4: not valid YAML: .*unique/],
    ['kind: start }', 'kind: start', /f.yaml:\d: not valid YAML/],
    ['key: leave', 'key: __proto__', /f.yaml:3: "key" is not valid/],
    ['{ role: head }', '&self { except: *self }', /not valid YAML/],
    [TEXT, 'leave', 'f.yaml:1: the file must be a map'],
    [TEXT, 'x'.repeat(5_000_001), 'more than 5000000 characters'],
  ])('case %#', (from, to, message) => {
    expect(() => readFlow(changed(from, to), 'f.yaml')).toThrow(message);
  });

  test('a design error gets the line of its element', () => {
    const files = [{ name: 'f.yaml', text: changed('to: done', 'to: don') }];
    expect(() => readCheckedFlows(files)).toThrow(
      'f.yaml:12: Disposal "pass" names the status "don", which does not exist.',
    );
  });
});

test('an id that looks like a number stays as it was written', () => {
  const flow = readFlow(changed('{ role: head }', '{ people: [007, 1.10], department: 11 }'), 'f.yaml');
  expect(flow.statuses[1].handlers).toEqual({ people: ['007', '1.10'], department: '11' });
});

test.each(globSync('{scenarios,resources}/**/*.flow.yaml'))('%s is saved as it was read', (name) => {
  const text = readFileSync(name, 'utf8');
  const flow = readFlow(text, name);
  expect(writeFlow(flow, text)).toBe(text);
  expect(readFlow(writeFlow(flow), name)).toEqual(flow);
});

const PASTED = `\`\`\`yaml\n${TEXT}\`\`\``.replaceAll('\n', '\r');

test.each([TEXT, PASTED])('a changed flow keeps its comments, case %#', (saved) => {
  const flow = readFlow(saved, 'f.yaml');
  flow.statuses[1].handlers.role = 'true';
  flow.statuses.splice(1, 0, { key: 'check', name: 'a: b # c', position: { x: 1, y: 2 } });
  const text = writeFlow(flow, saved);
  expect(readFlow(text, 'f.yaml')).toEqual(flow);
  expect(text).toMatch(/^# Leave requests\n.*# The manager decides.\n {2}- key: review/s);
});
