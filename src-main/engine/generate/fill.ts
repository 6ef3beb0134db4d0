import Docxtemplater from 'docxtemplater';
import { unzipSync } from 'fflate';
import PizZip from 'pizzip';
import { own } from '../../core/names.ts';

const MAX_UNPACKED_BYTES = 100 * 1024 * 1024;

/** What a template's tags can name. Null is a value that is unfilled, or kept from the template. */
export interface Tags {
  [tag: string]: string | boolean | null | Tags[];
}

interface TemplateError extends Error {
  properties?: { explanation?: string; errors?: TemplateError[]; rootError?: Error };
}

function causeOf({ message, properties: { explanation, errors, rootError } = {} }: TemplateError): string {
  return errors
    ? [...new Set(errors.map(causeOf))].slice(0, 5).join('; ')
    : (rootError?.message ?? explanation ?? message);
}

/** A tag is only ever a name to look up. */
function parser(written: string, meta?: { tag?: { module?: string } }) {
  const tag = written.trim();
  const module = meta?.tag?.module;
  if (module === 'rawxml') throw new Error(`{@${tag}} would insert a person's text as XML; write {${tag}}`);
  return {
    get(_scope: Tags, { scopeList }: { scopeList: unknown[] }) {
      const scopes = scopeList.filter((scope) => typeof scope === 'object') as Tags[];
      const value = scopes.map((scope) => own(scope, tag)).findLast((found) => found !== undefined);
      if (value === undefined) {
        throw new Error(`{${tag}} is neither a field of this flow nor a wf. tag`);
      }
      if (module === 'loop') return value ?? false;
      if (Array.isArray(value)) throw new Error(`{${tag}} is a list; put its parts between {#${tag}} and {/${tag}}`);
      return typeof value === 'boolean' ? (value ? '是' : '否') : (value ?? '');
    },
  };
}

function unpackedSize(template: Uint8Array): number {
  let size = 0;
  const count = ({ originalSize }: { originalSize: number }) => {
    size += originalSize;
    return false;
  };
  try {
    unzipSync(template, { filter: count });
  } catch {
    throw new Error('it is not a .docx file. Save it in Word or WPS as a Word document (.docx)');
  }
  return size;
}

/** Without `tags` the template is only checked, and nothing comes back. */
export function fillTemplate(template: Uint8Array, tags?: Tags): Uint8Array | undefined {
  if (unpackedSize(template) > MAX_UNPACKED_BYTES) throw new Error('it unpacks to more than 100 MB');
  try {
    const options = { parser, paragraphLoop: true, linebreaks: true, stripInvalidXMLChars: true, errorLogging: false };
    const document = new Docxtemplater(new PizZip(template), options);
    return tags && document.render(tags).toUint8Array();
  } catch (error) {
    throw new Error(causeOf(error as TemplateError));
  }
}
