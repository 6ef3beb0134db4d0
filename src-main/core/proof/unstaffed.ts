import type { DirectoryData } from '../directory/schema.ts';
import { staffed } from '../directory/staffed.ts';
import { type FlowFile, nameOf } from '../flow/schema.ts';
import { withNames } from '../flow/with-names.ts';
import type { Words } from '../words.ts';
import { prove } from './prove.ts';
import type { ProofFinding } from './types.ts';

/** Someone is waiting in a dialog for the answer. */
export const MAX_STATES = 20_000;
const ABOUT_PEOPLE = ['dead-end', 'secret-dead-end', 'deadline-refused', 'nobody-at-first-send', 'nobody-later'];

export interface Reorganisation {
  /** The keys of those to try, among `published`. */
  keys: string[];
  published: FlowFile[];
  before: DirectoryData;
  after: DirectoryData;
  now: number;
  timeZone: string;
}

export interface Unstaffed {
  flows: { flow: string; name: string; message: Words }[];
  /** The names of the flows whose search was cut off. */
  unproved: string[];
}

const placeOf = ({ rule, flow, status, disposal }: ProofFinding) => JSON.stringify([rule, flow, status, disposal]);

/** Where flows find nobody under the new directory, and found someone under the old. */
export function unstaffedBy({ keys, published, before, after, now, timeZone }: Reorganisation): Unstaffed {
  const found = new Map<string, Unstaffed['flows'][number]>();
  const unproved: string[] = [];
  for (const flow of published.filter(({ key }) => keys.includes(key))) {
    const name = nameOf(flow);
    const others = published.filter((other) => other !== flow);
    const under = (data: DirectoryData) =>
      prove({ flow, others, directory: staffed(data), now, timeZone }, { maxStates: MAX_STATES });
    const proof = under(after);
    if (!proof.exhaustive) unproved.push(name);
    const gaps = proof.findings.filter(({ rule }) => ABOUT_PEOPLE.includes(rule));
    const known = new Set(gaps.length > 0 ? under(before).findings.map(placeOf) : []);
    for (const gap of gaps.filter((one) => !known.has(placeOf(one)))) {
      const at = published.find(({ key }) => key === gap.flow) ?? flow;
      const message = withNames(at, gap);
      if (at === flow || !found.has(placeOf(gap))) found.set(placeOf(gap), { flow: flow.key, name, message });
    }
  }
  return { flows: [...found.values()], unproved };
}
