import type { Rule } from '../../core/flow/schema.ts';
import { brief } from '../convert/report.ts';
import type { Box, Effect, Sketch } from '../convert/sketch.ts';
import type { XmlElement } from '../convert/xml.ts';
import type { Definitions } from './definitions.ts';

export const referenceIn = (text: string): string | undefined => /^[$#]\{\s*([\p{L}\p{N}_.]+)\s*\}$/u.exec(text)?.[1];

/** The variables that a bean's method was given become fields, which its extension is sent. */
export function useArguments({ variables }: Sketch, source: string): void {
  for (const [name] of source.matchAll(/(?<=[(,]\s?)(?!(?:execution|task|true|false|null)\b)[a-z]\w*(?=\s?[,)])/g))
    variables.use(name);
}

const listIn = (text = ''): string[] =>
  (text.match(/(?:[$#]\{[^}]*\}|\([^)]*\)|[^,])+/g) ?? []).map((one) => one.trim());
const loopOf = (element: XmlElement) => element.first('multiInstanceLoopCharacteristics');
export const collectionOf = (element: XmlElement): string | undefined =>
  loopOf(element)?.get('collection') ?? loopOf(element)?.first('loopDataInputRef')?.text;
export const eachOf = (element: XmlElement): string | undefined =>
  loopOf(element)?.get('elementVariable') ?? loopOf(element)?.first('inputDataItem')?.get('name');

/** Says who gets an activity. Where code decided that, `effects` call an extension for it on the way in. */
export class Staffing {
  readonly effects: Effect[] = [];
  readonly #sketch: Sketch;
  readonly #element: XmlElement;
  readonly #starters: ReadonlySet<string>;

  constructor(sketch: Sketch, element: XmlElement, starters: ReadonlySet<string>) {
    this.#sketch = sketch;
    this.#element = element;
    this.#starters = starters;
  }

  #field(source: string, type: 'person' | 'people'): Rule {
    const { variables } = this.#sketch;
    const { line } = this.#element;
    const name = referenceIn(source);
    if (name !== undefined && this.#starters.has(name)) return { starter: true };
    if (name === undefined) {
      const key = `${this.#element.get('id')}_handler`;
      const variable = variables.use(key, type);
      useArguments(this.#sketch, source);
      this.effects.push(this.#sketch.extension(variable.key, `${variable.key} = ${source}`, line));
      return { field: variable.key };
    }
    // Some processes keep a person and, later, that person's decision under one name.
    const known = variables.find(name);
    const isTaken = known?.type !== undefined && !known.type.match(/^(person|people)$/) && !known.declared;
    return { field: variables.use(isTaken ? `${name}_handler` : name, type).key };
  }

  #person(source: string, type: 'person' | 'people'): Rule {
    if (/[$#]\{/.test(source)) return this.#field(source, type);
    if (/发起人$/.test(source)) return { starter: true };
    return /直接上级$/.test(source) ? { managerOf: 'starter' } : { people: brief(source) };
  }

  #group(source: string): Rule {
    return /[$#]\{/.test(source) ? this.#field(`group ${source}`, 'people') : { group: brief(source) };
  }

  /** The people of a multi-instance activity's collection. */
  collection(): Rule | undefined {
    const source = collectionOf(this.#element);
    if (!source) return undefined;
    return this.#field(/[$#]\{/.test(source) ? source : `\${${source}}`, 'people');
  }

  /** The assignee if there is one, else the candidates, else the lane's role. */
  handlers(definitions: Definitions, lane: string | undefined): Pick<Box, 'handlers' | 'nobody'> {
    const element = this.#element;
    const name = brief(element.get('name') ?? element.get('id') ?? '');
    const assignment = element.first('extensionElements', 'assignmentDefinition') ?? element;
    const expressions = (role: string) =>
      element.all(role, 'resourceAssignmentExpression', 'formalExpression').flatMap(({ text }) => listIn(text));
    const [assignee, ...further] = [...listIn(assignment.get('assignee')), ...expressions('humanPerformer')];
    const each = eachOf(element);
    const all = each !== undefined && referenceIn(assignee ?? '') === each ? this.collection() : undefined;
    const passOver = (unused: readonly (string | undefined)[]) => {
      const names = brief([...new Set(unused)].filter(Boolean).join(', '));
      if (!names) return;
      this.#sketch.remark(
        'changed',
        element.line,
        `"${name}" names its handlers more exactly, so these are left out: ${names}.`,
        `“${name}”已有更明确的办理人，以下各项已略去：${names}。`,
      );
    };
    const offered = [
      assignment.get('candidateUsers'),
      assignment.get('candidateGroups'),
      ...expressions('potentialOwner'),
    ];
    if (all) {
      passOver([...offered, lane]);
      return { handlers: all };
    }
    const items = brief(collectionOf(element) ?? '');
    if (items) {
      this.#sketch.remark(
        'manual',
        element.line,
        `"${name}" ran once for each of "${items}", which are not its assignees. Choose its handlers and its mode.`,
        `“${name}”原对“${items}”中的每一项各办理一次，而这些并非其办理人，请设置办理人和办理方式。`,
      );
    }
    passOver(further);

    const resources = ['potentialOwner', 'humanPerformer', 'performer']
      .flatMap((role) => element.all(role, 'resourceRef'))
      .flatMap(({ text }) => definitions.find(text)?.get('name') ?? []);
    const named = [
      ...listIn(assignment.get('candidateUsers')).map((one) => this.#person(one, 'people')),
      ...listIn(assignment.get('candidateGroups')).map((one) => this.#group(one)),
      ...expressions('potentialOwner').map((one) => {
        const [, kind, who = one] = /^(user|group)\((.*)\)$/.exec(one) ?? [];
        return kind === 'user' ? this.#person(who, 'people') : this.#group(who);
      }),
    ];
    const roles = [...resources, ...(lane && resources.length === 0 ? [lane] : [])];
    const rules = named.length > 0 ? named : roles.map((role): Rule => ({ role: brief(role) }));
    const candidates = rules.length > 1 ? rules : rules[0];
    const handlers = assignee ? this.#person(assignee, 'person') : undefined;
    if (handlers && !handlers.field) passOver([...offered, ...resources, lane]);
    else if (named.length > 0) passOver([...resources, lane]);
    else if (resources.length > 0 && !resources.includes(lane ?? '')) passOver([lane]);
    if (handlers) return { handlers, nobody: handlers.field ? candidates : undefined };
    if (candidates) return { handlers: candidates };
    this.#sketch.remark(
      'manual',
      element.line,
      `"${name}" names nobody. It goes to the starter until you choose its handlers.`,
      `“${name}”没有指定办理人，在设置之前将交给发起人。`,
    );
    return { handlers: { starter: true } };
  }
}

/** How many of a multi-instance task's people must act. Undefined where its completion condition says something else. */
export function modeOf(loop: XmlElement): Pick<Box, 'mode' | 'pass'> | undefined {
  const mode = loop.is('isSequential') ? 'inTurn' : 'all';
  const condition = (loop.first('completionCondition')?.text ?? '').replace(/\s|^[$#]\{|\}$/g, '');
  if (/^(|nrOfCompletedInstances[=>]=nrOfInstances|nrOfInstances==nrOfCompletedInstances)$/.test(condition))
    return { mode };
  const [, share, operator, text] = /^nrOfCompletedInstances(\/nrOfInstances)?(>=?|==)([\d.]+)$/.exec(condition) ?? [];
  const number = Number(text);
  if (share && number === 1) return { mode };
  if (mode === 'inTurn' || Number.isNaN(number)) return undefined;
  if (share) {
    const percent = Math.round(number * 1e4) / 100;
    if (!(percent > 0 && percent < 100)) return undefined;
    return { mode: 'vote', pass: operator === '>' ? { above: percent } : { atLeast: percent } };
  }
  const count = operator === '>' ? Math.floor(number) + 1 : Math.ceil(number);
  return count <= 1 ? { mode: 'any' } : { mode: 'vote', pass: { count } };
}
