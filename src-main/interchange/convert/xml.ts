import { SaxesParser } from 'saxes';
import { LIMITS } from '../../core/limits.ts';
import { decodeText } from '../text.ts';
import { unusable } from './report.ts';

export const XML_DEPTH = 100;
export const XML_ELEMENTS = 100_000;

/** Names are without their prefixes, since Activiti, Flowable and Camunda spell the same things under their own. */
export class XmlElement {
  readonly name: string;
  readonly line: number;
  readonly children: XmlElement[] = [];
  readonly #attributes = new Map<string, string>();
  #text = '';

  constructor(name: string, attributes: Record<string, string>, line: number) {
    this.name = localName(name);
    this.line = line;
    for (const [key, value] of Object.entries(attributes)) {
      if (!/^(xmlns|xsi)\b/.test(key) && (!key.includes(':') || !this.#attributes.has(localName(key))))
        this.#attributes.set(localName(key), value.trim());
    }
  }

  get text(): string {
    return this.#text.trim();
  }

  /** Of those that are not blank. */
  get attributeNames(): string[] {
    return [...this.#attributes.keys()].filter((name) => this.get(name));
  }

  append(text: string): void {
    this.#text += text;
  }

  /** Undefined when it is absent or blank. */
  get(attribute: string): string | undefined {
    return this.#attributes.get(attribute) || undefined;
  }

  is(attribute: string): boolean {
    return /^(true|yes)$/i.test(this.get(attribute) ?? '');
  }

  /** The elements at the end of a path of names. */
  all(...path: string[]): XmlElement[] {
    return path.reduce<XmlElement[]>(
      (found, name) => found.flatMap(({ children }) => children.filter((child) => child.name === name)),
      [this],
    );
  }

  first(...path: string[]): XmlElement | undefined {
    return this.all(...path)[0];
  }

  descendants(name?: string): XmlElement[] {
    return this.children.flatMap((child) => [
      ...(name === undefined || child.name === name ? [child] : []),
      ...child.descendants(name),
    ]);
  }
}

export const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

/** The parser has no means to fetch a DTD, and expands no entity but XML's own five. */
export function readXml(bytes: Uint8Array): XmlElement {
  const megabytes = LIMITS.fileSize / 1e6;
  if (bytes.length > LIMITS.fileSize)
    unusable(undefined, `the file is larger than ${megabytes} MB`, `文件超过 ${megabytes} MB`);
  const whole = decodeText(bytes);
  const text = whole.trimStart();
  const skipped = whole.slice(0, whole.length - text.length).split('\n').length - 1;
  if (!text.startsWith('<')) unusable(skipped + 1, 'this is not an XML file', '这不是 XML 文件');

  const parser = new SaxesParser();
  const line = () => parser.line + skipped;
  const document = new XmlElement('', {}, 1);
  const open = [document];
  let count = 0;
  let begins = 1;
  const legible = (part: string) =>
    part.includes('\uFFFD')
      ? unusable(line(), 'the text is not in the encoding that the first line declares', '文字的编码与首行声明的不符')
      : part;
  const append = (part: string) => open.at(-1)?.append(legible(part));
  parser.on('error', ({ message }) => {
    const cause = message.replace(/^\d+:\d+: |\.$/g, '');
    unusable(line(), `not well-formed XML: ${cause}`, `XML 格式有误：${cause}`);
  });
  parser.on('opentagstart', () => {
    begins = line();
  });
  parser.on('opentag', ({ name, attributes }) => {
    if (open.length > XML_DEPTH)
      unusable(begins, `elements are nested more than ${XML_DEPTH} deep`, `元素嵌套超过 ${XML_DEPTH} 层`);
    if (++count > XML_ELEMENTS)
      unusable(begins, `the file has more than ${XML_ELEMENTS} elements`, `元素超过 ${XML_ELEMENTS} 个`);
    Object.values(attributes).forEach(legible);
    const element = new XmlElement(name, attributes, begins);
    open.at(-1)?.children.push(element);
    open.push(element);
  });
  parser.on('closetag', () => open.pop());
  parser.on('text', append);
  parser.on('cdata', append);
  parser.write(text).close();
  return document.children[0] ?? unusable(1, 'the file has no element', '文件中没有元素');
}
