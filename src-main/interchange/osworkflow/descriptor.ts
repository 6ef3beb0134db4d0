import { unusable } from '../convert/report.ts';
import type { XmlElement } from '../convert/xml.ts';

export const isJira = (root: XmlElement): boolean =>
  root.descendants('meta').some((meta) => meta.get('name')?.startsWith('jira.'));

export const resultsOf = (action: XmlElement): XmlElement[] => [
  ...action.all('results', 'result'),
  ...action.all('results', 'unconditional-result').slice(0, 1),
];

export const validatorsOf = (element: XmlElement): XmlElement[] => element.all('validators', 'validator');

export const argumentOf = (element: XmlElement, name: string): string | undefined =>
  element.all('arg').find((argument) => argument.get('name') === name)?.text || undefined;

/** The Java class, bean or JNDI name behind a function, condition or validator, and its last part. */
export function classOf(element: XmlElement): { full: string; short: string } {
  const named = ['class.name', 'bean.name', 'jndi.location', 'ejb.location'].map((name) => argumentOf(element, name));
  const full = named.find(Boolean) ?? element.get('name') ?? element.get('type') ?? element.name;
  return { full, short: full.split(/[./]/).at(-1) ?? full };
}

/** A class of OSWorkflow's, Jira's or Spring's own, by its last part. Anyone else's of the same name may do anything. */
export function builtInOf(element: XmlElement): string | undefined {
  const { full, short } = classOf(element);
  return /^(com\.opensymphony\.workflow|com\.atlassian\.jira|org\.springmodules\.workflow)\./.test(full)
    ? short
    : undefined;
}

/** Foreign code as the report and the canvas name it. */
export function describe(element: XmlElement): string {
  const rest = element.all('arg').filter((argument) => !/^(class|bean)\.name$/.test(argument.get('name') ?? ''));
  const given = rest.map((argument) => `${argument.get('name')}=${argument.text}`).join(', ');
  return argumentOf(element, 'script') ?? `${classOf(element).full}${given && ` (${given})`}`;
}

function idOf(element: XmlElement): string {
  const id = element.get('id') ?? '';
  if (/^-?\d{1,10}$/.test(id)) return id;
  return unusable(element.line, `<${element.name}> needs a whole number as its id`, `<${element.name}> 的 id 须为整数`);
}

function byId(elements: readonly XmlElement[]): Map<string, XmlElement> {
  const found = new Map<string, XmlElement>();
  for (const element of elements) {
    const id = idOf(element);
    const first = found.get(id);
    if (first) {
      unusable(
        element.line,
        `duplicate ${element.name} id ${id}: line ${first.line} has it too`,
        `${element.name} 的 id ${id} 重复：第 ${first.line} 行已使用`,
      );
    }
    found.set(id, element);
  }
  return found;
}

function checkAction(action: XmlElement): void {
  const id = idOf(action);
  if (!action.first('results', 'unconditional-result'))
    unusable(action.line, `action ${id} has no unconditional result`, `动作 ${id} 缺少无条件结果`);
  for (const result of resultsOf(action)) {
    if (result.name === 'result' && !result.first('conditions'))
      unusable(result.line, `a conditional result of action ${id} has no condition`, `动作 ${id} 的条件结果没有条件`);
    if (action.is('finish') || result.get('split') || result.get('join')) continue;
    const missing = ['step', 'status'].find((attribute) => !result.get(attribute));
    if (missing) {
      unusable(
        result.line,
        `a result of action ${id} has no ${missing}, and is no split or join`,
        `动作 ${id} 的结果既不是分流或合流，又没有指定 ${missing}`,
      );
    }
  }
}

/** What OSWorkflow would not load is refused, with the line; but old descriptors' initial actions may share ids. */
export class Descriptor {
  readonly root: XmlElement;
  readonly initial: XmlElement[];
  readonly global: XmlElement[];
  readonly steps: Map<string, XmlElement>;
  readonly splits: Map<string, XmlElement>;
  readonly joins: Map<string, XmlElement>;
  readonly #common: Map<string, XmlElement>;

  constructor(root: XmlElement) {
    this.root = root;
    this.initial = root.all('initial-actions', 'action');
    this.global = root.all('global-actions', 'action');
    this.steps = byId(root.all('steps', 'step'));
    this.splits = byId(root.all('splits', 'split'));
    this.joins = byId(root.all('joins', 'join'));
    this.#common = byId(root.all('common-actions', 'action'));
    if (this.initial.length === 0) unusable(root.line, 'the workflow has no initial action', '工作流没有初始动作');
    if (this.steps.size === 0) unusable(root.line, 'the workflow has no step', '工作流没有步骤');
    const shared = [...this.global, ...this.#common.values()];
    const own = root.all('steps', 'step', 'actions', 'action');
    for (const action of [...this.initial, ...shared, ...own]) checkAction(action);
    for (const [id, step] of this.steps) {
      if (id === '-1') unusable(step.line, 'no step may have the id -1', '步骤的 id 不能为 -1');
      if (step.first('actions')?.children.length === 0)
        unusable(step.line, `step ${id} has an empty list of actions`, `步骤 ${id} 的动作列表为空`);
      this.actionsOf(step);
    }
    byId([...new Map(shared.map((action) => [idOf(action), action])).values(), ...own]);
  }

  /** A step's own actions, then the common ones that it refers to. */
  actionsOf(step: XmlElement): XmlElement[] {
    const common = step.all('actions', 'common-action').map((reference) => {
      const id = idOf(reference);
      return (
        this.#common.get(id) ??
        unusable(reference.line, `the common action ${id} is not defined`, `公共动作 ${id} 没有定义`)
      );
    });
    return [...step.all('actions', 'action'), ...common];
  }
}
