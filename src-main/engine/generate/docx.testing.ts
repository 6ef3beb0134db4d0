import { readFileSync } from 'node:fs';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { resourcePath } from '../../store/paths.ts';

const BODY = 'word/document.xml';

export function docxOf(...paragraphs) {
  const parts = unzipSync(readFileSync(resourcePath('templates', '发文.docx')));
  const body = paragraphs.map((text) => `<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`).join('');
  return zipSync({ ...parts, [BODY]: strToU8(strFromU8(parts[BODY]).replace(/(?<=<w:body>).*(?=<w:sectPr>)/s, body)) });
}

export const paragraphsOf = (docx) =>
  strFromU8(unzipSync(docx)[BODY])
    .split('</w:p>')
    .map((xml) => xml.replace(/<[^>]*>/g, '').trim())
    .filter(Boolean);
