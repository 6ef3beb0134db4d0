import type { Disposal } from '../../core/flow/schema.ts';
import { reachableFrom } from '../../core/graph.ts';
import { anyOf, quote, TRUE, unlessTrue } from './feel.ts';
import type { Box, Sketch } from './sketch.ts';

type Drawing = Pick<Sketch, 'boxes' | 'disposals'>;

export function graphOf({ disposals }: Drawing) {
  const [leaving, entering] = [Map.groupBy(disposals, ({ from }) => from), Map.groupBy(disposals, ({ to }) => to)];
  const ways = (key: string): Disposal[] => leaving.get(key) ?? [];
  return {
    ways,
    after: (key: string) => ways(key).map(({ to }) => to),
    before: (key: string) => (entering.get(key) ?? []).map(({ from }) => from),
  };
}

/** For each branch of a split, what it can reach before any of `stops`, nearest first. */
function reachOfBranches(drawing: Drawing, split: string, ...stops: (string | undefined)[]) {
  const { ways, after } = graphOf(drawing);
  return ways(split).map((way) => ({
    way,
    reach: reachableFrom([way.to], (key) => (key === split || stops.includes(key) ? [] : after(key))),
  }));
}

/** The nearest join that every branch can reach. */
function joinOf(drawing: Drawing, split: string): string | undefined {
  const branches = reachOfBranches(drawing, split);
  const common = [...(branches[0]?.reach ?? [])].filter(
    (key) => drawing.boxes.get(key)?.kind === 'join' && branches.every(({ reach }) => reach.has(key)),
  );
  return common[0];
}

/** Branches that meet before the others get a split of their own. */
function regroup(sketch: Sketch): void {
  for (const split of sketch.boxes.values()) {
    while (split.kind === 'split') {
      const branches = reachOfBranches(sketch, split.key, joinOf(sketch, split.key));
      const [group] = [...sketch.boxes.values()]
        .filter(({ kind }) => kind === 'join')
        .map(({ key }) => branches.filter(({ reach }) => reach.has(key)).map(({ way }) => way))
        .filter(({ length }) => length > 1 && length < branches.length)
        .sort((a, b) => b.length - a.length);
      if (!group) break;
      const inner = sketch.add({ key: split.key, name: split.name, kind: 'split' });
      for (const way of group) way.from = inner.key;
      sketch.link(split.key, inner.key, { when: unlessTrue(anyOf(group.map(({ when = TRUE }) => when))) });
    }
  }
}

/** One copy of a split, while its inside is being drawn. */
interface Frame {
  split: string;
  /** Without one, the branches each run to an end, and a join is made up for them to wait at. */
  join?: string;
  inside: Set<string>;
  copy: Box;
  joinCopy: Box;
  outer?: Frame;
}

function insideOf(drawing: Drawing, split: string, join: string | undefined): Set<string> {
  const { after, before } = graphOf(drawing);
  const boxes = [...drawing.boxes.values()];
  const keysOf = (kind: string) => boxes.filter((box) => box.kind === kind).map(({ key }) => key);
  const upstream = join
    ? new Set<string>()
    : reachableFrom(keysOf('start'), (key) => (key === split ? [] : after(key)))
        .intersection(reachableFrom([split], before))
        .difference(new Set(after(split)));
  const between = (keys: string[]) => keys.filter((key) => key !== split && key !== join && !upstream.has(key));
  const last = join ? before(join) : keysOf('end');
  return reachableFrom(between(after(split)), (key) => between(after(key))).intersection(
    reachableFrom(between(last), (key) => between(before(key))),
  );
}

/**
 * Other systems let splits and joins be wired freely. Here each split has its own join and nothing else enters its
 * inside, so the flow is drawn again from the start, with a copy of a status for each split that it is reached in.
 */
export function nestSplits(sketch: Sketch): void {
  regroup(sketch);
  const old = sketch.redraw();
  const { ways } = graphOf(old);
  const copies = new Map<string, Box>();
  const pending: (() => void)[] = [];
  const boxAt = (key: string): Box => old.boxes.get(key) ?? { key };
  const endOfAll = () => sketch.add({ key: 'end', name: sketch.say('End', '结束'), kind: 'end' }).key;

  function drawWays(source: string, copy: Box, frame: Frame | undefined, when?: string): void {
    pending.push(() => {
      for (const way of ways(source)) {
        const { key } = connect(copy.key, { ...way, when: way.when ?? when }, frame);
        const { deadline } = boxAt(source);
        if (typeof deadline?.then === 'object' && 'disposal' in deadline.then && deadline.then.disposal === way.key)
          copy.deadline = { ...deadline, then: { disposal: key } };
      }
      if (when) sketch.link(copy.key, endOfAll());
    });
  }

  function connect(from: string, way: Omit<Disposal, 'key' | 'from'>, within: Frame | undefined): Disposal {
    const box = boxAt(way.to);
    let frame = within;
    for (let open = within; open; open = open.outer) if (open.split === box.key) frame = open.outer;
    while (frame && box.key !== frame.join && !frame.inside.has(box.key)) frame = frame.outer;
    if (frame && box.key === frame.join) return sketch.link(from, frame.joinCopy.key, way);
    if (!frame || box.kind !== 'end') return sketch.link(from, copyOf(box, frame).key, way);
    return sketch.link(from, frame.joinCopy.key, way, endThroughJoin(box, frame));
  }

  /** A branch's end waits at the made-up join, unless it ends the others too. */
  function endThroughJoin(end: Box, { joinCopy, copy, outer }: Frame): [string, string][] {
    const label = sketch.say('Ended by', '终止于');
    const field = end.terminates ? sketch.variables.declare(`${copy.key}_ended`, 'text', { label }) : undefined;
    const when = field && `${field} = ${quote(end.key)}`;
    if (field) joinCopy.wait = { when: `${field} != null` };
    if (!sketch.disposals.some((way) => way.from === joinCopy.key && way.when === when)) {
      connect(joinCopy.key, { to: end.key, when }, outer);
      if (when) sketch.disposals.unshift(...sketch.disposals.splice(-1));
    }
    return field ? [[field, quote(end.key)]] : [];
  }

  function copyOf(box: Box, frame: Frame | undefined): Box {
    const id = `${frame?.copy.key ?? ''} ${box.key}`;
    const known = copies.get(id);
    if (known) return known;
    const isLone = box.kind === 'join' || (box.kind === 'split' && ways(box.key).length < 2);
    const copy = sketch.add(isLone ? { ...box, kind: 'auto', wait: undefined } : box);
    copies.set(id, copy);
    if (box.kind === 'join' && !box.joint) {
      sketch.remark(
        'changed',
        box.line,
        `"${copy.name ?? box.key}" is reached outside any split that it joins, and there waits for nothing.`,
        `“${copy.name ?? box.key}”可在对应的分流之外到达，此时不等待其他分支。`,
      );
    }
    const when = typeof box.wait === 'object' ? box.wait.when : undefined;
    drawWays(box.key, copy, copy.kind === 'split' ? open(box, copy, frame) : frame, when);
    return copy;
  }

  function open({ key: split }: Box, copy: Box, outer: Frame | undefined): Frame {
    const join = joinOf(old, split);
    const isOwn = join !== undefined && join !== outer?.join;
    const madeUp: Box = { key: `${split}_join`, name: sketch.say('Join', '合流'), kind: 'join' };
    const joinCopy = sketch.add(isOwn ? boxAt(join) : madeUp);
    copy.join = joinCopy.key;
    if (isOwn) drawWays(join, joinCopy, outer);
    else if (join) connect(joinCopy.key, { to: join }, outer);
    return { split, join, inside: insideOf(old, split, join), copy, joinCopy, outer };
  }

  for (const box of old.boxes.values()) if (box.kind === 'start') copyOf(box, undefined);
  for (const draw of pending) draw();
}
