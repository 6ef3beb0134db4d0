import { type Language, WordedError, type Words, wordsOf } from '../../core/words.ts';

const MOST_CAUSES = 5;

export const NOT_DOCX: Words = {
  en: 'it is not a .docx file. Save it in Word or WPS as a Word document (.docx)',
  zh: '它不是 .docx 文件。请在 Word 或 WPS 中另存为 Word 文档（.docx）',
};

const DAMAGED: Words = {
  en: 'it is damaged. Open it in Word or WPS, and save it again',
  zh: '文件已损坏。请在 Word 或 WPS 中打开后重新保存',
};

/** What docxtemplater says about an error of its own. */
interface Properties {
  id?: string;
  explanation?: string;
  xtag?: string;
  openingtag?: string;
  closingtag?: string;
  errors?: unknown[];
  rootError?: unknown;
}

const CHINESE: Record<string, (properties: Properties) => string> = {
  unopened_tag: ({ xtag }) => `标记“${xtag}”缺少 {`,
  unclosed_tag: ({ xtag }) => `标记“${xtag}”缺少 }`,
  duplicate_open_tag: ({ xtag }) => `标记“${xtag}”多了一个 {`,
  duplicate_close_tag: ({ xtag }) => `标记“${xtag}”多了一个 }`,
  unopened_loop: ({ xtag }) => `{/${xtag}} 之前缺少 {#${xtag}}`,
  unclosed_loop: ({ xtag }) => `{#${xtag}} 之后缺少 {/${xtag}}`,
  closing_tag_does_not_match_opening_tag: ({ openingtag, closingtag }) => `{#${openingtag}} 与 {/${closingtag}} 不配对`,
  unbalanced_loop_tags: () => '循环标记相互交叉，或一个在表格内、一个在表格外',
  loop_position_invalid: ({ xtag }) => `{#${xtag}} 与 {/${xtag}} 的位置有误，例如一个在表格内、一个在表格外`,
  malformed_xml: () => '文件内容已损坏',
  file_has_invalid_xml: () => '文件内容已损坏',
};

function causesOf(error: unknown): Words[] {
  const { properties = {} } = error as { properties?: Properties };
  const { id = '', explanation, errors, rootError } = properties;
  if (errors) return errors.flatMap(causesOf);
  if (id.startsWith('filetype_')) return [NOT_DOCX];
  const root = rootError ?? error;
  // The libraries take a document's parts for granted, and stumble where one is missing or malformed.
  if (rootError || !explanation) return [root instanceof WordedError ? wordsOf(root) : DAMAGED];
  return [{ en: explanation, zh: CHINESE[id]?.(properties) ?? `模板中的标记有误（${explanation}）` }];
}

/** Why a template cannot be read or filled. */
export function worded(error: unknown): WordedError {
  const causes = causesOf(error);
  const listed = (language: Language, separator: string) =>
    [...new Set(causes.map((cause) => cause[language]))].slice(0, MOST_CAUSES).join(separator);
  return new WordedError(listed('en', '; '), listed('zh', '；'));
}
