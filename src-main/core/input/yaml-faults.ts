import type { ErrorCode, YAMLError } from 'yaml';
import type { Words } from '../words.ts';

/** The parser speaks only English, and one of its codes covers several slips. The rare codes keep its words. */
const IN_CHINESE: Partial<Record<ErrorCode, string>> = {
  BAD_ALIAS: '“*”或“&”后面缺少名称；如果它是文字的开头，请给文字加上引号',
  BAD_DQ_ESCAPE: '双引号里的反斜杠须写两遍，或者改用单引号',
  BAD_INDENT: '缩进没有对齐，或者前面的“{”或“[”没有闭合',
  BAD_SCALAR_START: '以这个符号开头的文字须加上引号',
  BLOCK_AS_IMPLICIT_KEY: '值里含有“: ”时须加上引号；也可能是下一行缩进过多',
  BLOCK_IN_FLOW: '括号里的各项须用英文逗号隔开，含有“: ”的文字须加上引号',
  DUPLICATE_KEY: '同一个键出现了两次',
  MISSING_CHAR: '缺少配对的引号或括号，或者缺少逗号、冒号、冒号后的空格',
  MULTILINE_IMPLICIT_KEY: '键的后面须有英文冒号和一个空格',
  TAB_AS_INDENT: '缩进只能用空格，不能用制表符（Tab）',
  UNEXPECTED_TOKEN: '有多余的符号或文字；如果它是值的一部分，请给整个值加上引号',
};

/** The parser's own message tells a programmer which function to call. */
const SEVERAL_DOCUMENTS: Words = {
  en: 'a file holds one document, and "---" begins a second',
  zh: '一个文件只能有一份文档，而“---”开始了第二份',
};

const malformed = ({ en, zh }: Words): Words => ({ en: `not valid YAML: ${en}`, zh: `YAML 格式有误：${zh}` });

export const syntaxFault = ({ code, message }: YAMLError): Words =>
  malformed(code === 'MULTIPLE_DOCS' ? SEVERAL_DOCUMENTS : { en: message, zh: IN_CHINESE[code] ?? message });

/** An alias that is unresolved, circular or excessive. */
export const aliasFault = ({ message }: Error): Words =>
  malformed({ en: message.split('\n')[0] ?? '', zh: '以“*”开头的别名没有定义、引用了自身，或者用得过多' });

/** What a Chinese keyboard or a web page puts around a key, and the eye does not tell from YAML's own marks. */
const LOOKALIKE = /[\u00a0\u3000](?<=(^ *|[:,{]).)|：(?<=(^|[{,])[ -]*\w+：)|，(?= *\w+:)/;

/** The message, and the character on its line that is likely to be the cause. */
export function withLookalike(message: Words, line: string): Words {
  const [character] = LOOKALIKE.exec(line) ?? [];
  if (!character) return message;
  const code = `U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`;
  return {
    en: `${message.en}; the line has "${character}" (${code}) where YAML needs a plain ":", "," or space`,
    zh: `${message.zh}；这一行有全角或特殊字符“${character}”（${code}），请改为英文冒号、英文逗号或普通空格`,
  };
}
