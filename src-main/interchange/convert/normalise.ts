import { fieldsReadBy } from '../../core/directory/rules.ts';
import { compileExpression } from '../../core/feel/compile.ts';
import type { Field } from '../../core/fields/schema.ts';
import { FLOW_FORMAT, type FlowFile, flowSchema } from '../../core/flow/schema.ts';
import { reachableFrom } from '../../core/graph.ts';
import { listOf } from '../../core/names.ts';
import { placeBoxes } from './positions.ts';
import { unusable } from './report.ts';
import type { Box, Sketch } from './sketch.ts';
import { graphOf, nestSplits } from './splits.ts';

const isHeld = ({ kind = 'task' }: Box) => kind === 'task' || kind === 'start';
const keysOf = (sketch: Sketch, fits: (box: Box) => boolean) =>
  [...sketch.boxes.values()].filter(fits).map(({ key }) => key);

function dropUnreachable(sketch: Sketch): void {
  const starts = keysOf(sketch, ({ kind }) => kind === 'start');
  const reached = reachableFrom(starts, graphOf(sketch).after);
  for (const { key, name = key, line, joint } of sketch.boxes.values()) {
    if (reached.has(key)) continue;
    sketch.boxes.delete(key);
    if (line !== undefined && !joint)
      sketch.remark(
        'changed',
        line,
        `Nothing leads to "${name}", so it is left out.`,
        `没有路径通向“${name}”，已略去。`,
      );
  }
  sketch.disposals = sketch.disposals.filter(({ from }) => reached.has(from));
}

const SOUNDS_FINAL = /clos|done|complet|finish|delet|cancel|关闭|完成|结束|办结/i;

/** Jira's workflows, and many others, go round for ever. Here every document must be able to end. */
function addWaysToEnd(sketch: Sketch): void {
  let end: string | undefined;
  for (;;) {
    const { after, before } = graphOf(sketch);
    const ends = keysOf(sketch, ({ kind }) => kind === 'end');
    const ending = reachableFrom(ends, before);
    const starts = keysOf(sketch, ({ kind }) => kind === 'start');
    const stuck = [...reachableFrom(starts, after).difference(ending)].flatMap((key) => sketch.boxes.get(key) ?? []);
    const last =
      stuck.find(({ key }) => after(key).length === 0) ??
      stuck.findLast((box) => isHeld(box) && SOUNDS_FINAL.test(box.name ?? '')) ??
      stuck.findLast(({ kind = 'task' }) => kind === 'task');
    if (!last) return;
    const name = sketch.say('Close', '办结');
    end ??= sketch.add({ key: 'closed', name: sketch.say('End', '结束'), kind: 'end' }).key;
    sketch.link(last.key, end, { key: 'close', name });
    sketch.remark(
      'changed',
      last.line,
      `No way led from "${last.name ?? last.key}" to an end, so it has the new disposal "${name}".`,
      `“${last.name ?? last.key}”原本没有通向结束的路径，已增加处理“${name}”。`,
    );
  }
}

function bypassJoints(sketch: Sketch): void {
  for (const { key, kind, joint } of sketch.boxes.values()) {
    const [only, another] = joint && kind === 'auto' ? sketch.disposals.filter(({ from }) => from === key) : [];
    if (!only || another || only.when || only.set || only.hint || only.to === key) continue;
    sketch.boxes.delete(key);
    sketch.disposals = sketch.disposals.filter((way) => way !== only);
    for (const way of sketch.disposals)
      if (way.to === key) Object.assign(way, { to: only.to, name: way.name ?? only.name });
  }
}

/** Two branches of a split may not begin at the same status. */
function separateBranches(sketch: Sketch): void {
  const { ways } = graphOf(sketch);
  for (const split of keysOf(sketch, ({ kind }) => kind === 'split')) {
    for (const [to, [, ...repeats]] of Map.groupBy(ways(split), (way) => way.to)) {
      for (const way of repeats) {
        way.to = sketch.add({ key: 'branch', name: sketch.say('Branch', '分支'), kind: 'auto' }).key;
        sketch.link(way.to, to);
      }
    }
  }
}

/** An application used to pass values in with an action. Now whoever acts just before they are read is asked. */
function askForInputs(sketch: Sketch, fields: ReadonlyMap<string, Field>): void {
  const { ways, before } = graphOf(sketch);
  const boxes = [...sketch.boxes.values()];
  const supplied = new Set([
    ...boxes.flatMap(({ edit = [], require = [] }) => [...edit, ...require]),
    ...sketch.disposals.flatMap(({ set = {} }) => Object.keys(set)),
  ]);
  const readBy = (sources: readonly string[]) =>
    sources.flatMap((source) => [...compileExpression(source, { fields }).reads]);
  const ask = (keys: readonly string[], from: readonly string[], needed: boolean) => {
    const inputs = keys.filter((key) => fields.has(key) && !supplied.has(key));
    if (inputs.length === 0) return;
    const passed = [...reachableFrom(from, (key) => (isHeld(sketch.boxes.get(key) ?? { key }) ? [] : before(key)))];
    const near = passed.flatMap((key) => sketch.boxes.get(key) ?? []);
    for (const key of inputs) {
      const mayBeEmpty = sketch.variables.find(key)?.optional || fields.get(key)?.type === 'boolean';
      const list = needed && !mayBeEmpty && !near.some(({ call }) => call) ? 'require' : 'edit';
      for (const box of near.filter(isHeld)) box[list] = [...new Set([...(box[list] ?? []), key])];
      // Someone named at the start, such as the applicant, is not for later handlers to change.
      const atStart = list === 'require' && near.some(({ kind }) => kind === 'start');
      if (atStart && fields.get(key)?.type === 'person') supplied.add(key);
    }
  };
  for (const box of boxes) {
    ask(fieldsReadBy(box.handlers), before(box.key), box.nobody === undefined);
    ask(listOf(box.deadline?.field), before(box.key), false);
    for (const { when, set = {}, allowed } of ways(box.key)) {
      ask(readBy(listOf(when)), [box.key], !isHeld(box));
      ask(readBy(Object.values(set)), [box.key], true);
      ask(fieldsReadBy(allowed), before(box.key), false);
    }
  }
}

/** Makes a sketch into a flow that passes the design checks, as far as its source allows. */
export function normalise(sketch: Sketch, { closedChoices }: { closedChoices: boolean }): FlowFile {
  dropUnreachable(sketch);
  addWaysToEnd(sketch);
  nestSplits(sketch);
  bypassJoints(sketch);
  separateBranches(sketch);
  const fields = sketch.variables.fields(closedChoices).sort((a, b) => Number('section' in a) - Number('section' in b));
  askForInputs(sketch, new Map(fields.map((field) => [field.key, field])));
  placeBoxes(sketch);

  const all = fields.map(({ key }) => key);
  const data = fields.filter(({ section }) => section === undefined).map(({ key }) => key);
  const statuses = [...sketch.boxes.values()].map(({ line, centre, terminates, joint, call, ...status }) => ({
    ...status,
    call: typeof call === 'string' && all.length > 0 ? { name: call, send: all, receive: data } : call,
  }));
  const { key, name, description, disposals } = sketch;
  const file = { format: FLOW_FORMAT, key, name, description, fields, statuses, disposals };
  const parsed = flowSchema.safeParse(JSON.parse(JSON.stringify(file)));
  if (parsed.success) return parsed.data;
  const cause = parsed.error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`)[0];
  return unusable(
    undefined,
    `"${name}" is beyond what a flow can hold (${cause})`,
    `“${name}”超出流程的限制（${cause}）`,
  );
}
