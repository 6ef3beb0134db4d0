import { getDocument, PDFWorker } from 'pdfjs-dist/legacy/build/pdf.mjs';
import ParsingWorker from 'pdfjs-dist/legacy/build/pdf.worker.mjs?worker';

const MOST_PAGES = 10;
const LONGER_SIDE = 1600;

// A Chinese PDF often names its fonts without carrying them, and is then read through these tables.
const CMAPS = import.meta.glob<string>('../../../node_modules/pdfjs-dist/cmaps/*{GB,CNS,B5}*.bcmap', {
  query: '?url&no-inline',
  import: 'default',
  eager: true,
});
// Scans need these decoders. The console's policy allows no WebAssembly, so PDF.js loads them by name from one folder.
const DECODERS = import.meta.glob<string>('../../../node_modules/pdfjs-dist/wasm/*_nowasm_fallback.js', {
  query: '?url',
  import: 'default',
  eager: true,
});

class BinaryDataFactory {
  async fetch({ filename }: { filename: string }): Promise<Uint8Array> {
    const url = Object.entries(CMAPS).find(([path]) => path.endsWith(`/${filename}`))?.[1];
    if (!url) throw new Error(`${filename} is not shipped`);
    return (await fetch(url)).bytes();
  }
}

/** The first pages, as pictures. The file is parsed in a worker, and its scripts, forms and links are never run. */
export async function drawPdf(pdf: Blob) {
  const port = new ParsingWorker();
  const wasmUrl = new URL('.', new URL(Object.values(DECODERS)[0] ?? '', location.href)).href;
  const options = { BinaryDataFactory, wasmUrl, useWasm: false, useWorkerFetch: false, verbosity: 0 };
  const loading = getDocument({ ...options, data: await pdf.bytes(), worker: PDFWorker.create({ port }) });
  try {
    const parsed = await loading.promise;
    const pages: { number: number; picture: Blob }[] = [];
    for (let number = 1; number <= Math.min(parsed.numPages, MOST_PAGES); number++) {
      const page = await parsed.getPage(number);
      const { width, height } = page.getViewport({ scale: 1 });
      const viewport = page.getViewport({ scale: LONGER_SIDE / Math.max(width, height) });
      const canvas = Object.assign(document.createElement('canvas'), {
        width: viewport.width,
        height: viewport.height,
      });
      await page.render({ canvas, viewport }).promise;
      const picture = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
      if (picture) pages.push({ number, picture });
    }
    return { pages, total: parsed.numPages };
  } finally {
    await loading.destroy();
    port.terminate();
  }
}
