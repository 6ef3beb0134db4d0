import type { Words } from '../../core/words.ts';

const PLACEHOLDERS = ['mobile', 'text', 'name', 'person', 'id'] as const;
export type MessageParts = Record<(typeof PLACEHOLDERS)[number], string>;

const PLACEHOLDER = /\{(\w+)\}/g;

/** Fills the strings of the parsed template, once, so that no title can end a string or become a placeholder. */
export function fillTemplate(template: string, parts: MessageParts): unknown {
  return JSON.parse(template, (_key, value) =>
    typeof value === 'string' ? value.replace(PLACEHOLDER, (_, name: keyof MessageParts) => parts[name]) : value,
  );
}

export function templateProblem(template: string): Words | undefined {
  try {
    JSON.parse(template);
  } catch (error) {
    const { message } = error as SyntaxError;
    return {
      en: `The body is not JSON (${message}). A placeholder goes inside quotes, as in "{text}".`,
      zh: `请求内容不是有效的 JSON（${message}）。占位符要写在引号里，如 "{text}"。`,
    };
  }
  const used = [...template.matchAll(PLACEHOLDER)].map(([placeholder]) => placeholder);
  const known = PLACEHOLDERS.map((name) => `{${name}}`);
  const unknown = used.find((placeholder) => !known.includes(placeholder));
  if (unknown) {
    return {
      en: `${unknown} is not one of ${known.join(', ')}.`,
      zh: `${unknown} 不是可用的占位符：${known.join('、')}。`,
    };
  }
  if (used.includes('{mobile}')) return undefined;
  return { en: 'The body needs {mobile}, to say who gets the text.', zh: '请求内容须含有 {mobile}，以指明接收人。' };
}
