import { brief } from '../convert/report.ts';
import type { Sketch } from '../convert/sketch.ts';
import { remarkOnUnread, type Vocabulary, words } from '../convert/unread.ts';
import type { XmlElement } from '../convert/xml.ts';
import { classOf, describe } from './descriptor.ts';

const OSWORKFLOW: Vocabulary = {
  elements: words(`workflow global-conditions initial-actions global-actions common-actions common-action steps step
    actions action restrict-to conditions condition validators validator pre-functions post-functions function arg
    results result unconditional-result splits split joins join registers trigger-functions external-permissions`),
  attributes: words('id name type negate view auto finish old-status status step owner split join due-date'),
  whole: words('meta register trigger-function permission'),
};

/** Says what became of the parts of a descriptor that are no step, action or result. */
export function remarkOnLeftovers(sketch: Sketch, root: XmlElement): void {
  for (const trigger of root.all('trigger-functions', 'trigger-function')) {
    const [id, code] = [trigger.get('id'), trigger.all('function').map(describe).join('; ').slice(0, 160)];
    sketch.remark(
      'manual',
      trigger.line,
      `Nothing fires the trigger function ${id}. Use a deadline, or a command over HTTP, for: ${code}`,
      `触发函数 ${id} 不会再被触发，请改用时限或 HTTP 命令实现：${code}`,
    );
  }
  for (const register of root.all('registers', 'register')) {
    const [name, { full, short }] = [register.get('variable-name'), classOf(register)];
    sketch.remark(
      short === 'LogRegister' ? 'changed' : 'manual',
      register.line,
      `The register "${name}" (${full}) is not run. Where the flow reads it, it is a field.`,
      `注册器“${name}”（${full}）不会运行；流程读取它的地方改为字段。`,
    );
  }
  for (const permission of root.descendants('permission')) {
    const name = permission.get('name');
    sketch.remark(
      'changed',
      permission.line,
      `The external permission "${name}" is left out. Ask who holds the document instead.`,
      `外部权限“${name}”已略去，请改为查询当前办理人。`,
    );
  }
  for (const action of root.descendants('action')) {
    const [ignored] = action.is('finish') ? action.all('results', 'result') : [];
    if (ignored) {
      sketch.remark(
        'manual',
        ignored.line,
        `The finish action ${action.get('id')} takes only its unconditional result. Add what the others did.`,
        `结束动作 ${action.get('id')} 只采用无条件结果，请补上其他结果所做的事。`,
      );
    }
  }
  const metas = root
    .descendants('meta')
    .filter(({ text }) => text && brief(text, Number.POSITIVE_INFINITY) !== sketch.description);
  const views = root.descendants('action').filter((action) => action.get('view'));
  const names = [...new Set([...metas.map((meta) => meta.get('name')), ...views.map(() => 'view')])];
  if (names.length > 0) {
    sketch.remark(
      'changed',
      (metas[0] ?? views[0])?.line,
      `What only the old application read is left out: ${names.join(', ')}.`,
      `仅供原应用读取的信息已略去：${names.join('、')}。`,
    );
  }
  remarkOnUnread(sketch, root, OSWORKFLOW);
}

/** Names the actions and conditional results that OSWorkflow could never take either. */
export function remarkOnUndrawn(sketch: Sketch, actions: readonly XmlElement[], drawn: ReadonlySet<XmlElement>): void {
  for (const action of actions) {
    const title = `${action.get('id')} (${brief(action.get('name') ?? '')})`;
    if (!drawn.has(action)) {
      sketch.remark(
        'changed',
        action.line,
        `Action ${title} can never be taken, so it is left out.`,
        `动作 ${title} 永远无法执行，已略去。`,
      );
    } else if (!action.is('finish')) {
      const [never] = action
        .all('results')
        .flatMap(({ children }) => children)
        .filter((result) => !drawn.has(result));
      if (never)
        sketch.remark(
          'changed',
          never.line,
          `Results of action ${title} that can never apply are left out.`,
          `动作 ${title} 中永远不会成立的结果已略去。`,
        );
    }
  }
}

export function remarkOnUnused(sketch: Sketch, splitsAndJoins: readonly XmlElement[]): void {
  for (const element of splitsAndJoins) {
    const title = `${element.name} ${element.get('id')}`;
    sketch.remark(
      'changed',
      element.line,
      `Nothing leads to ${title}, so it is left out.`,
      `没有路径通向 ${title}，已略去。`,
    );
  }
}
