import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkDirectory } from '../core/directory/check.ts';
import { Directory } from '../core/directory/directory.ts';
import { directorySchema } from '../core/directory/schema.ts';
import { compileExpression } from '../core/feel/compile.ts';
import { valueOfExpression } from '../core/feel/evaluate.ts';
import { readFlow, writeFlow } from '../core/flow/file.ts';
import { InputError } from '../core/input/error.ts';
import { prove } from '../core/proof/prove.ts';
import { openInMemory } from '../core/scenario/memory.ts';
import { runScenario } from '../core/scenario/run.ts';
import { WordedError } from '../core/words.ts';
import { docxOf } from '../engine/generate/docx.testing.ts';
import { fillTemplate } from '../engine/generate/fill.ts';
import { convert } from '../interchange/convert/index.ts';
import { Translator } from '../interchange/convert/java.ts';
import { Variables } from '../interchange/convert/variables.ts';
import { peopleRows } from '../interchange/people/export.ts';
import { readPeople } from '../interchange/people/index.ts';
import { loadScenarios } from '../interchange/scenarios.ts';
import { writeSheet } from '../interchange/sheets.ts';
import { decodeText } from '../interchange/text.ts';
import { readLogs } from '../reconcile/log-reader.ts';
import { recordOf } from '../reconcile/record.ts';
import { parseAddress } from '../store/dialects/address.ts';
import { expectClear, fuzz, projectFiles, TIME_LIMIT } from './fuzz.testing.ts';
import { files, texts } from './mutations.testing.ts';

const FLOWS = projectFiles('{scenarios,resources}/**/*.flow.yaml');
const STAFF = projectFiles('{scenarios,resources/sample}/people.csv');
const flowIn = ({ name, bytes }) => readFlow(decodeText(bytes), name);
const directory = await readPeople(STAFF[1].bytes, 'people.csv');
const WORDED = { refuses: (error) => error instanceof WordedError };

describe('whatever it is given, there is a result or a clear refusal from the reader of', TIME_LIMIT, () => {
  test('flows, which can then be written again and proved', () => {
    const all = FLOWS.map(flowIn);
    return fuzz(files(...FLOWS), 40, (file) => {
      const flow = flowIn(file);
      expect(readFlow(writeFlow(flow), file.name)).toEqual(flow);
      const others = all.filter(({ key }) => key !== flow.key);
      prove({ flow, others, directory, now: 0 }, { maxStates: 30 });
    });
  });

  test('scenarios, which can then be run', () => {
    const beside = projectFiles('scenarios/**/*.{yaml,csv}');
    const scenarioFiles = beside.filter(({ name }) => name.endsWith('.scenarios.yaml'));
    return fuzz(files(...scenarioFiles), 12, async (file) => {
      const { scenarios, setup } = await loadScenarios(file.name, async (path) => {
        const found = [file, ...beside].find(({ name }) => name === path.replaceAll('\\', '/'));
        if (!found) throw new InputError([{ file: path, message: { en: 'no such file', zh: '没有此文件' } }]);
        return found.bytes;
      });
      for (const scenario of scenarios) await runScenario(scenario, setup, openInMemory);
    });
  });

  test.each([
    ['csv', 60],
    ['xlsx', 20],
  ])('staff lists in %s', async (format, runs) => {
    const rows = peopleRows(new Directory(directory), 'zh');
    const exported = { name: `staff.${format}`, bytes: await writeSheet(format, 'staff', rows) };
    await fuzz(files(exported, ...(format === 'csv' ? STAFF : [])), runs, async ({ name, bytes }) => {
      const read = await readPeople(bytes, name, directory);
      directorySchema.parse(read);
      if (checkDirectory(read).length === 0) peopleRows(new Directory(read), 'en');
    });
  });

  test.each(['xml', 'bpmn'])('workflows in %s, whose flows can then be read', (extension) =>
    fuzz(files(...projectFiles(`src-main/interchange/fixtures/*.${extension}`)), 60, ({ name, bytes }) => {
      const { flows, remarks } = convert(bytes, name);
      for (const { message } of remarks) expectClear(message.en);
      for (const flow of flows) expect(() => readFlow(writeFlow(flow), name)).not.toThrow();
    }),
  );

  test('Word templates, which can then be filled', () => {
    const own = { name: 'own.docx', bytes: docxOf('{title}', '{#rows}{cell}{/rows}', '{^rows}none{/rows}') };
    const tags = { title: '<&>', rows: [{ cell: 'one' }] };
    const read = ({ name, bytes }) => fillTemplate(bytes, name === own.name ? tags : undefined);
    return fuzz(files(own, ...projectFiles('resources/templates/*.docx')), 30, read, WORDED);
  });

  test('FEEL, which can then be evaluated', () => {
    const definitions = new Map(
      [
        { key: 'amount', type: 'money' },
        { key: 'due', type: 'date' },
        { key: 'note', type: 'text' },
        { key: 'lines', type: 'table', columns: [{ key: 'price', type: 'money' }] },
      ].map((field) => [field.key, field]),
    );
    const fields = { amount: 1.5, due: '2027-01-31', note: '急', lines: [{ price: 2 }] };
    const facts = { directory: new Directory(directory), starter: { person: 'clerk' }, urgency: 'normal', secrecy: 0 };
    const expressions = texts(
      'if amount * 2 / 3 > 500 and not(note = "a") then round half up(amount ** 2, 2) else -amount',
      'sum(lines.price) + count(lines[price > 1]) in [1..10]',
      'some line in lines satisfies line.price between 1 and decimal(amount, 1)',
      'due + duration("P3D") > date("2027-01-01") or matches(note, "^a+$") or wf.starter.id = "clerk"',
      'string join(for i in 1..3 return substring(note, i, 1), ",") != { a: wf.urgency }.a',
    );
    return fuzz(expressions, 100, (source) => {
      const expression = compileExpression(source, { fields: definitions });
      for (const { en } of expression.problems) expectClear(en);
      if (expression.problems.length === 0) valueOfExpression(expression, { definitions, fields, facts });
    });
  });

  test('scripts, which become FEEL or are left to a person', () => {
    const scripts = texts(
      'days gt 3 && (a == "x" || !b) ? not empty notes : order.total - 1 <= 2.5',
      'String d = (String) transientVars.get("dept"); /* c */ return d.equals("a;b");',
      'propertySet.setString("state", "ok" + transientVars.get("leave").getDays()); System.out.println(1);',
      // biome-ignore lint/suspicious/noTemplateCurlyInString: it is an expression of the other system
      '${starter} and #{map["key"]}',
    );
    return fuzz(scripts, 200, (script) => {
      for (const method of ['condition', 'value', 'template', 'assignments']) {
        new Translator(new Variables())[method](script);
      }
    });
  });

  test("a business system's logs, of which every line is accounted for", () => {
    const task = { id: 'a', actor: 'clerk', action: 'start', flow: 'memo', business: { matter: 7 } };
    const line = { name: 'line.json', bytes: JSON.stringify({ ...recordOf(task, 1), kind: 1 }) };
    return fuzz(fc.array(files(line), { maxLength: 3 }), 60, async (lines) => {
      const file = new File(
        lines.flatMap(({ bytes }) => [bytes, '\n']),
        'bizlog.log',
      );
      const { records, problems } = await readLogs([file]);
      const written = (await file.text()).split(/[\r\n]/).filter((text) => text.trim());
      expect(records.length + problems.length).toBe(written.length);
    });
  });

  test("databases' addresses", () => {
    const addresses = texts(
      'postgres://oa:p%40ss@db01:5432/office?tls=trust&schema=a',
      'sqlserver://sa@[::1]/b?instance=c',
    );
    return fuzz(addresses, 200, parseAddress, WORDED);
  });
});
