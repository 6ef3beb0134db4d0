import { renderAsync } from 'docx-preview';
import { unzipSync } from 'fflate';

const MAX_UNPACKED_BYTES = 60 * 1024 * 1024;
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";
/** For a document that names no page, as Word takes it. */
const A4 = { width: '595pt', padding: '72pt' };
const SCROLLBAR = 20;
const PIXELS_IN_A_POINT = 4 / 3;

/** A whole HTML page for a sandboxed frame, whose sheets shrink to the frame's width. It can load nothing. */
export async function docxAsPage(docx: Blob): Promise<string> {
  const bytes = await docx.bytes();
  let unpacked = 0;
  unzipSync(bytes, {
    filter({ originalSize }) {
      unpacked += originalSize;
      if (unpacked > MAX_UNPACKED_BYTES) throw new Error('It unpacks to too much');
      return false;
    },
  });
  const page = document.implementation.createHTMLDocument();
  const options = { inWrapper: false, ignoreFonts: true, useBase64URL: true, renderAltChunks: false };
  await renderAsync(bytes, page.body, page.head, options);
  for (const link of page.querySelectorAll('a')) link.removeAttribute('href');
  const sheets = [...page.querySelectorAll('section')];
  for (const { style } of sheets) if (!style.width) Object.assign(style, A4);
  const width = Math.max(1, ...sheets.map(({ style }) => Number.parseFloat(style.width) || 0)) * PIXELS_IN_A_POINT;
  const steps = Array.from({ length: 48 }, (_, step) => 240 + step * 20).map(
    (frame) =>
      `@media (min-width: ${frame}px) { section.docx { zoom: ${Math.min(1.2, (frame - SCROLLBAR) / width)} } }`,
  );
  return `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}">${page.head.innerHTML}
    <style>body { margin: 0; background: white } section.docx { margin: 0 auto; border-bottom: 2px solid #ddd }
    ${steps.join('')}</style>${page.body.outerHTML}`;
}
