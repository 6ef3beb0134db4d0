import { millisecondsInHour } from 'date-fns/constants';
import type { DeadlineSetting, Rule } from '../../core/flow/schema.ts';
import { allOf, anyOf, not, quote, TRUE } from '../convert/feel.ts';
import { Translator } from '../convert/java.ts';
import { statementsOf } from '../convert/java-syntax.ts';
import type { Effect, Sketch } from '../convert/sketch.ts';
import { literalOf, type Value } from '../convert/values.ts';
import type { XmlElement } from '../convert/xml.ts';
import { argumentOf, builtInOf, classOf, describe, validatorsOf } from './descriptor.ts';
import { type StepFields, stepsIn } from './step-fields.ts';

/** A condition. Where part of it only says who may act, that part is also given as rules, and `rest` is the other. */
export interface Guard {
  feel: string;
  who?: Rule[];
  rest: string;
}

/** Where code runs. `label` is set where the step's status stands for one label only. */
export interface Place {
  step?: string;
  label?: string;
}

const plain = (feel: string): Guard => ({ feel, rest: feel });
const SENDER: Value = { feel: 'wf.sender.id', type: 'text' };
const OWNER_TESTS = /^(IsUserOwnerCondition|AllowOwnerOnlyCondition|AllowOwnerOfStepCondition|DenyOwnerCondition)$/;
const JIRA_BOOKKEEPING =
  /^(IssueCreate|IssueStore|IssueReindex|UpdateIssueStatus|CreateComment|GenerateChangeHistory|FireIssueEvent)Function$/;

export function everyGuard(guards: readonly Guard[]): Guard {
  const personal = guards.filter(({ who }) => who);
  const rules = personal.flatMap(({ who = [] }) => who);
  const keys = rules.flatMap((rule) => Object.keys(rule));
  const merges = rules.length === personal.length && new Set(keys).size === keys.length;
  const [first] = personal;
  return {
    feel: allOf(guards.map(({ feel }) => feel)),
    who: first && (merges ? [Object.assign({}, ...rules)] : first.who),
    rest: allOf(guards.map((guard) => (merges || guard === first ? guard.rest : guard.feel))),
  };
}

function someGuard(guards: readonly Guard[]): Guard {
  const feel = anyOf(guards.map((guard) => guard.feel));
  const onlyPeople = guards.every(({ who, rest }) => who && rest === TRUE);
  return onlyPeople ? { feel, who: guards.flatMap(({ who = [] }) => who), rest: TRUE } : plain(feel);
}

/** Translates the conditions, validators and functions of one action. Its functions leave transients for its results. */
export class Code {
  readonly #translator: Translator;
  readonly #sketch: Sketch;
  readonly #fields: StepFields;
  readonly #place: Place;
  #recentOwner?: string;

  constructor(sketch: Sketch, fields: StepFields, place: Place) {
    this.#sketch = sketch;
    this.#fields = fields;
    this.#place = place;
    this.#translator = new Translator(sketch.variables, (path) => this.#named(path));
  }

  #named(path: string): Value | undefined {
    const { step } = this.#place;
    const text = (feel: string): Value => ({ feel, type: 'text' });
    if (/^(caller|context\.caller|context\.getCaller\(\))$/.test(path)) return SENDER;
    if (path === 'mostRecentOwner' && this.#recentOwner) return text(this.#recentOwner);
    if (path === 'currentSteps[0].owner' && step !== undefined) return text(this.#fields.owner(step));
    const [, joined] = /^jn\.getStep\((\d+)\)\.(?:getStatus\(\)|status)$/.exec(path) ?? [];
    return joined === undefined ? undefined : text(this.#fields.label(joined));
  }

  /** Of a `<conditions>` group, a `<condition>` or a `<validator>`. */
  guard(element: XmlElement | undefined): Guard {
    if (!element) return plain(TRUE);
    if (element.name === 'conditions') {
      const parts = element.children.map((child) => this.guard(child));
      return parts.length === 0 || element.get('type') === 'AND' ? everyGuard(parts) : someGuard(parts);
    }
    const guard = this.#builtIn(element) ?? this.#scripted(element);
    const known = guard ?? plain(this.#sketch.untranslated(describe(element), element.line));
    return element.is('negate') ? plain(not(known.feel)) : known;
  }

  /** What a result's validators demand. */
  validity(result: XmlElement): string {
    return allOf(validatorsOf(result).map((validator) => this.guard(validator).feel));
  }

  #scripted(element: XmlElement): Guard | undefined {
    const script = argumentOf(element, 'script');
    if (element.get('type') !== 'beanshell' || script === undefined) return undefined;
    if (element.name === 'condition') {
      const feel = this.#translator.condition(script);
      return feel === undefined ? undefined : plain(feel);
    }
    const rejections = statementsOf(script)
      ?.map((statement) => statement.replace(/^\}\s*/, ''))
      .filter(Boolean)
      .map((statement) => /^if\s*\((.*)\)\s*\{?\s*throw\s/s.exec(statement)?.[1])
      .map((test) => test && this.#translator.condition(test));
    return rejections?.every((one) => one !== undefined) ? plain(allOf(rejections.map(not))) : undefined;
  }

  #builtIn(element: XmlElement): Guard | undefined {
    const name = builtInOf(element) ?? '';
    const argument = (key: string) => argumentOf(element, key);
    const named = Number(argument('stepId'));
    const step = named > 0 ? String(named) : this.#place.step;
    const person = (feel: string, rule: Rule): Guard => ({ feel, who: [rule], rest: TRUE });
    const member = (kind: 'role' | 'group', tag: string | undefined) => {
      const value = tag === undefined ? undefined : this.#translator.template(tag);
      const feel = `list contains(wf.sender.${kind}s, ${value?.feel})`;
      return value && (value.literal === undefined ? plain(feel) : person(feel, { [kind]: tag }));
    };
    const holder = (field: string) => person(`wf.sender.id = ${field}`, { field });

    if (name === 'StatusCondition' && step !== undefined) {
      const wanted = this.#translator.template(argument('status') ?? '');
      const isOwn = step === this.#place.step;
      if (!wanted || !(isOwn || this.#fields.isParallel(step))) return wanted && plain('false');
      const { label } = this.#place;
      if (isOwn && label !== undefined && wanted.literal !== undefined) return plain(String(label === wanted.literal));
      return plain(`${this.#fields.label(step)} = ${wanted.feel}`);
    }
    if (OWNER_TESTS.test(name) && step !== undefined) {
      const isOpen = step === this.#place.step || this.#fields.isParallel(step);
      const guard = isOpen ? holder(this.#fields.owner(step)) : plain('false');
      return name === 'DenyOwnerCondition' ? plain(not(guard.feel)) : guard;
    }
    if (/^(OSUserGroupCondition|UserInGroupCondition)$/.test(name)) return member('group', argument('group'));
    if (name === 'AcegiRoleCondition') return member('role', argument('role'));
    if (name === 'AllowOnlyAssignee') return holder(this.#assignee());
    if (name === 'AllowOnlyReporter') return person('wf.sender.id = wf.starter.id', { starter: true });
    if (!/^(Permission(Condition|Validator)|InProjectRoleCondition)$/.test(name)) return undefined;
    const role = argument('permission') ?? argument('permissionKey') ?? argument('jira.projectrole.id');
    this.#sketch.remark(
      'changed',
      element.line,
      `Jira's "${role}" is now a role of that name. Give it to people in the directory.`,
      `Jira 的“${role}”改为同名角色，请在通讯录中分配给相应人员。`,
    );
    return member('role', role);
  }

  #assignee(): string {
    const variable = this.#sketch.variables.use('assignee', 'person');
    variable.optional = true;
    return variable.key;
  }

  /** Of an element's `<pre-functions>` or `<post-functions>`. */
  effects(element: XmlElement | undefined, when: 'pre' | 'post'): Effect[] {
    return (element?.all(`${when}-functions`, 'function') ?? []).flatMap((one) => this.#effect(one));
  }

  #effect(element: XmlElement): Effect[] {
    const sketch = this.#sketch;
    const translator = this.#translator;
    const name = builtInOf(element) ?? '';
    const script = element.get('type') === 'beanshell' ? argumentOf(element, 'script') : undefined;
    const assignments = script === undefined ? undefined : translator.assignments(script);
    if (assignments && /\bprint(ln)?\s*\(/.test(script ?? ''))
      sketch.remark(
        'changed',
        element.line,
        'What scripts only printed is left out.',
        '脚本中仅用于打印的语句已略去。',
      );
    if (assignments) return assignments;
    if (name === 'Caller') return [];
    if (name === 'MostRecentOwner') {
      this.#recentOwner = this.#fields.recentOwner(stepsIn(argumentOf(element, 'stepId')));
      return [];
    }
    if (JIRA_BOOKKEEPING.test(name)) {
      sketch.remark(
        'changed',
        element.line,
        `Jira's ${name} is left out: the engine itself keeps the status, the log and the lists, and tells people.`,
        `Jira 的 ${name} 已略去：状态、日志、列表和通知由引擎自行维护。`,
      );
      return [];
    }
    const field = name === 'UpdateIssueFieldFunction' ? argumentOf(element, 'field.name') : undefined;
    if (field) return [translator.assign(field, literalOf(argumentOf(element, 'field.value') ?? null), 'text')];
    if (name === 'AssignToCurrentUserFunction') return [[this.#assignee(), SENDER.feel]];
    if (name === 'AssignToReporterFunction') return [[this.#assignee(), 'wf.starter.id']];
    const title = argumentOf(element, 'script') ? `${sketch.key}_script` : classOf(element).short;
    return [sketch.extension(title, describe(element), element.line)];
  }

  /** A result's `status`, `old-status` or `owner`. What cannot be translated is a design error. */
  text(result: XmlElement, attribute: string, type?: 'person'): string {
    const source = result.get(attribute);
    if (source === undefined || source === 'null') return 'null';
    const value = this.#translator.template(source);
    if (value?.variable) value.variable.type ??= type ?? 'text';
    if (value?.literal !== undefined) return quote(String(value.literal));
    return value?.feel ?? this.#sketch.untranslated(`${attribute}="${source}"`, result.line);
  }

  deadline(result: XmlElement): DeadlineSetting | undefined {
    const source = result.get('due-date');
    if (source === undefined) return undefined;
    const { variable, literal } = this.#translator.template(source) ?? {};
    if (variable) variable.type ??= 'date';
    if (variable?.type === 'date') return { field: variable.key };
    if (Number(literal) > 0) return { after: { hours: Number(literal) / millisecondsInHour } };
    this.#sketch.remark(
      'manual',
      result.line,
      `Set a deadline for due-date="${source}".`,
      `请为 due-date="${source}" 设置时限。`,
    );
    return undefined;
  }
}
