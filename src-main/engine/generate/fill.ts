import Docxtemplater from 'docxtemplater';
import { unzipSync } from 'fflate';
import PizZip from 'pizzip';
import { SaxesParser } from 'saxes';
import { own } from '../../core/names.ts';
import { WordedError } from '../../core/words.ts';
import { NOT_DOCX, worded } from './causes.ts';

const MAX_UNPACKED_BYTES = 100 * 1024 * 1024;

/** What a template's tags can name. Null is a value that is unfilled, or kept from the template. */
export interface Tags {
  [tag: string]: string | boolean | null | Tags[];
}

/** A tag is only ever a name to look up. */
function parser(written: string, meta?: { tag?: { module?: string } }) {
  const tag = written.trim();
  const module = meta?.tag?.module;
  if (module === 'rawxml') {
    throw new WordedError(
      `{@${tag}} would insert a person's text as XML; write {${tag}}`,
      `{@${tag}} 会把用户的文字当作 XML 插入，请写成 {${tag}}`,
    );
  }
  return {
    get(_scope: Tags, { scopeList }: { scopeList: unknown[] }) {
      const scopes = scopeList.filter((scope) => typeof scope === 'object') as Tags[];
      const value = scopes.map((scope) => own(scope, tag)).findLast((found) => found !== undefined);
      if (value === undefined) {
        throw new WordedError(
          `{${tag}} is neither a field of this flow nor a wf. tag`,
          `{${tag}} 既不是本流程的字段，也不是 wf. 标记`,
        );
      }
      if (module === 'loop') return value ?? false;
      if (Array.isArray(value)) {
        throw new WordedError(
          `{${tag}} is a list; put its parts between {#${tag}} and {/${tag}}`,
          `{${tag}} 是列表，请把各项写在 {#${tag}} 和 {/${tag}} 之间`,
        );
      }
      return typeof value === 'boolean' ? (value ? '是' : '否') : (value ?? '');
    },
  };
}

/** Add-ins and document servers keep GUIDs and JSON there, whose braces are no tags. */
const customPropertiesUntouched = (): Docxtemplater.DXT.Module => ({
  name: 'CustomPropertiesUntouched',
  optionsTransformer(options, document) {
    const parts = document as unknown as { targets: string[] };
    parts.targets = parts.targets.filter((part) => part !== 'docProps/custom.xml');
    return options;
  },
});

function unpackedSize(template: Uint8Array): number {
  let size = 0;
  const count = ({ originalSize }: { originalSize: number }) => {
    size += originalSize;
    return false;
  };
  try {
    unzipSync(template, { filter: count });
  } catch {
    throw new WordedError(NOT_DOCX.en, NOT_DOCX.zh);
  }
  return size;
}

/** Without `tags` the template is only checked, and nothing comes back. */
export function fillTemplate(template: Uint8Array, tags?: Tags): Uint8Array | undefined {
  if (unpackedSize(template) > MAX_UNPACKED_BYTES)
    throw new WordedError('it unpacks to more than 100 MB', '解压后超过 100 MB');
  try {
    const options = { parser, paragraphLoop: true, linebreaks: true, stripInvalidXMLChars: true, errorLogging: false };
    const document = new Docxtemplater(new PizZip(template), { ...options, modules: [customPropertiesUntouched()] });
    if (tags) return document.render(tags).toUint8Array();
    // The library would fill a body that is missing or not XML, and make a file that Word cannot open.
    const { textTarget } = document as unknown as { textTarget: string };
    new SaxesParser().write(document.getZip().file(textTarget)?.asText() ?? '').close();
    return undefined;
  } catch (error) {
    throw worded(error);
  }
}
