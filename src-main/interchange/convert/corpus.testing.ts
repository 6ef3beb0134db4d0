import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import ELK from 'elkjs';
import { expect, test } from 'vitest';
import { boxAt, GRID, grow, overlap } from '../../../src-renderer/canvas/geometry.ts';
import { graphOf, positionsIn } from '../../../src-renderer/canvas/graph.ts';
import { readCheckedFlows, readFlow, writeFlow } from '../../core/flow/file.ts';
import { prove } from '../../core/proof/prove.ts';
import { directoryFor, driver, NOW, stepsToEnd, stubbed } from './converted.testing.ts';
import { convert } from './index.ts';

/** Measures the converter on other projects' files, in `folder`/osworkflow and `folder`/bpmn. */
export function testCorpus(folder) {
  const paths = ['osworkflow', 'bpmn'].flatMap((kind) =>
    readdirSync(join(folder, kind)).map((name) => join(folder, kind, name)),
  );
  const read = (path) => convert(readFileSync(path), basename(path));
  const isInvalid = (path) => /os-(invalid-|unconditional-result)/.test(path);
  const named = (name) => read(paths.find((path) => basename(path).startsWith(`${name}.`))).flows[0];
  const os = (name, who) => driver(named(`os-${name}`), who);

  test.each(paths.filter(isInvalid))('%s is refused with its line and cause', (path) => {
    expect(() => read(path)).toThrow(/\.xml:\d+: .*(not defined|duplicate action|has no step)/);
  });

  test.each(paths.filter((path) => !isInvalid(path)))('%s gives flows with no error but their guards', (path) => {
    const { flows, remarks } = read(path);
    const texts = flows.map((flow) => ({ name: flow.key, text: writeFlow(flow) }));
    const called = (key) => paths.filter((one) => one.endsWith(`-${key}.bpmn`)).flatMap((one) => read(one).flows)[0];
    if (
      !remarks.some(
        ({ message }) => message.en.includes('starts the flow') && !called(/flow "(.*?)"/.exec(message.en)[1]),
      )
    )
      expect(readCheckedFlows(texts, called, { runnable: true })).toEqual(flows);
    expect(remarks.filter(({ kind, line }) => kind === 'manual' && line === undefined)).toEqual([]);
  });

  test.each(paths.filter((path) => !isInvalid(path)))('%s reads back, and no two boxes touch', async (path) => {
    for (const flow of read(path).flows) {
      expect(readFlow(writeFlow(flow), flow.key)).toEqual(flow);
      const given = flow.statuses.flatMap(({ key, position }) => (position ? [[key, position]] : []));
      const placed = given.length > 0 ? given : [...positionsIn(await new ELK().layout(graphOf(flow)))];
      expect(placed).toHaveLength(flow.statuses.length);
      const touching = placed.flatMap(([key, at], index) =>
        placed
          .slice(0, index)
          .flatMap(([other, there]) => (overlap(grow(boxAt(at), GRID), boxAt(there)) ? [[key, other]] : [])),
      );
      expect(touching).toEqual([]);
    }
  });

  test.each([
    ['application and Jira descriptors', /\/(app|cn|jira)-[^/]*$/],
    ['BPMN files', /\.bpmn$/],
  ])('at least four in five of the %s step from start to end', { timeout: 600_000 }, async (title, pattern) => {
    const chosen = paths.filter((path) => pattern.test(path));
    const everyFlow = chosen.flatMap((path) => read(path).flows.map(stubbed));
    const failed = [];
    for (const path of chosen) {
      const flows = read(path).flows.map(stubbed);
      const others = [...flows, ...everyFlow];
      for (const flow of flows) {
        const started = flow.statuses.flatMap((status) => others.find(({ key }) => key === status.flow) ?? []);
        const result = await stepsToEnd(flow, started).catch((error) => error.message);
        if (result !== true) failed.push([basename(path), result || 'no scenario ends']);
      }
    }
    const failedFiles = new Set(failed.map(([name]) => name)).size;
    console.log(`${chosen.length - failedFiles} of ${chosen.length} ${title} step from start to end`, failed);
    expect(failedFiles / chosen.length).toBeLessThanOrEqual(0.2);
  });

  test('the proof finds the amount that the purchase process does not cover', () => {
    const flow = named('ruoyi-purchase');
    const { findings } = prove({ flow, others: [], directory: directoryFor([flow]), now: NOW });
    const gap = findings.find(({ status }) => status === 'exclusivegateway4');
    expect(gap.severity).toBe('error');
    expect(JSON.stringify(gap.scenario)).toContain('"money":10000');
  });

  test('traces: automatic actions', () => {
    expect(os('auto1').start(100).current()).toEqual([2]);
    const [second, third] = ['auto2', 'auto3'].map((name) => os(name).start(100));
    expect([second.current(), second.history()]).toEqual([[4], [2]]);
    expect([third.current(), third.history()]).toEqual([[3], [2, 1]]);
    expect(os('auto4').start(100).current()).toEqual([3]);
    expect(os('auto-split').start(1).current()).toEqual([11, 12]);
    expect(os('propertyset-create').start(1).instance.fields.myvar).toBe('anything');
    expect(os('propertyset-create').start(1).current()).toEqual([1]);
  });

  test.each(['finish1', 'finish2', 'finish-attribute'])('traces: %s', (name) => {
    const run = os(name).start(100).act(1);
    expect([run.instance.state, run.current(), run.history()]).toEqual(['completed', [], [1]]);
  });

  test.each(['common-actions', 'global-actions'])('traces: %s', (name) => {
    const run = os(name).start(50);
    expect(run.instance.state).toBe('running');
    expect(run.available().toSorted()).toEqual([1, 100, 101]);
    expect(run.act(100).instance.fields.previousStatus).toBe('Restarted');
    expect(run.act(1).available().includes(100)).toBe(name === 'global-actions');
    if (name === 'common-actions') expect(() => run.office.do('test', 'send', { disposal: 'action100' })).toThrow();
    expect(run.act(101).instance.fields.previousStatus).toBe('Finished');
  });

  test('traces: conditions, functions and validators', () => {
    expect(os('global-condition').start(1).available()).toEqual([2]);
    expect(os('global-condition').start(1, { global_test: 'true' }).available()).toEqual([]);
    expect(os('nested-condition').start(1).available()).toEqual([2]);
    expect(os('step-pre').start(1).instance.fields.prekey).toBe('prevalue');
    expect(os('step-post').start(1).act(2).instance.fields.postkey).toBe('postvalue');
    expect(os('variable-modify').start(100).instance).toMatchObject({ state: 'completed', fields: { message: 'bar' } });
    expect(() => os('validator').start(1)).toThrow(/input1/);
    expect(os('validator').start(1, { input1: 'x' }).current()).toEqual([1]);
    for (const name of ['comment-arg', 'multitext-arg']) {
      const { note } = named(`os-${name}`).statuses.find(({ call }) => call);
      expect(note.match(/counter\+\+/g)).toHaveLength(2);
    }
    expect(os('double').start(1).act(3).called).toHaveLength(2);
  });

  test('traces: splits and joins', () => {
    const joined = os('join').start(1).act(2, 3, 2, 4, 6);
    expect([joined.instance.state, joined.available()]).toEqual(['completed', []]);
    expect(os('joinorder').start(1).act(2, 3, 2, 4, 6, 7).instance.state).toBe('completed');
    const early = os('earlyjoin').start(100);
    expect(early.current()).toEqual([1, 2]);
    expect([early.act(1).history(), early.instance.state]).toEqual([[3, 2, 1], 'completed']);
    const run = os('joinsplit').start(100);
    expect(run.current()).toEqual([1]);
    expect([run.act(1).current(), run.history()]).toEqual([[2, 3], [1]]);
    expect([run.act(2).current(), run.history(), run.available()]).toEqual([[3], [2, 1], [3]]);
  });

  test('traces: the example', () => {
    expect(() => os('example').start(200)).toThrow();
    const run = os('example').start(100);
    expect([run.current(), run.history()]).toEqual([[1], []]);
    // The permission permA means "the owner, while step 1 is Underway". Who holds the document answers that.
    expect([run.office.holders(), run.instance.fields.stepStatus]).toEqual([['test'], 'Underway']);
    const { remarks } = read(paths.find((path) => basename(path) === 'os-example.xml'));
    expect(remarks.filter(({ message }) => message.en.includes('"permA"'))).toMatchObject([{ kind: 'changed' }]);
    expect(run.deadlines()).toEqual([]);
    expect(run.act(1).available()).toHaveLength(3);
    expect([run.history(), run.deadlines()]).toEqual([[1], []]);
    expect(run.log().findLast(({ action }) => action === 'send')).toMatchObject({ actor: 'test' });
    expect(run.act(12).history()).toHaveLength(2);
    expect(run.act(113).available()).toEqual([13, 113]);
    expect(run.act(13).available()).toHaveLength(1);
    expect(run.act(14).path()).toEqual([1, 6, 7, 7, 8, 2]);
    expect(run.history()).toHaveLength(5);
    expect(run.act(3).available()).toHaveLength(3);
    expect(run.act(7).available()).toHaveLength(1);
    expect([run.act(11).available(), run.current(), run.history().length]).toEqual([[], [5], 8]);
    expect(run.instance.fields).toMatchObject({ stepOwner: 'test', stepStatus: 'Finished' });
  });
}
