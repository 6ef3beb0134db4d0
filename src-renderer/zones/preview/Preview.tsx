import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useState } from 'react';
import { client } from '../../shared/api.ts';
import { Loaded } from '../../shared/states.tsx';
import { formatOf, imageTypeOf, type Located, realName, remoteOf } from '../entry.ts';
import { useT } from '../strings.ts';

const MEGABYTE = 1024 * 1024;
const LARGEST = { text: MEGABYTE / 4, image: 20 * MEGABYTE, pdf: 50 * MEGABYTE, docx: 20 * MEGABYTE };

function useContent<Content>({ zone, entry }: Located, read: () => Promise<Content>) {
  return useQuery({
    queryKey: ['preview', zone, entry.path, entry.modifiedAt],
    queryFn: read,
    gcTime: 0,
    staleTime: Infinity,
  });
}

const Note = ({ children }: { children: ReactNode }) => <p className="zone-preview lz-faint">{children}</p>;

function TextPreview({ file }: { file: Located }) {
  const query = useContent(file, () => client.zones.readText({ zone: file.zone, path: file.entry.path }));
  return <Loaded query={query}>{({ text }) => <pre className="zone-preview lz-prose">{text}</pre>}</Loaded>;
}

function Picture({ blob, type, alt }: { blob: Blob; type?: string; alt: string }) {
  const t = useT();
  const [url, setUrl] = useState<string>();
  const [damaged, setDamaged] = useState(false);
  useEffect(() => {
    const made = URL.createObjectURL(new Blob([blob], { type }));
    setUrl(made);
    return () => URL.revokeObjectURL(made);
  }, [blob, type]);
  if (damaged) return <Note>{t('preview.damaged')}</Note>;
  return <img className="zone-preview" src={url} alt={alt} onError={() => setDamaged(true)} />;
}

function ImagePreview({ file }: { file: Located }) {
  const query = useContent(file, () => remoteOf(file).read());
  const { entry } = file;
  return (
    <Loaded query={query}>{(blob) => <Picture blob={blob} type={imageTypeOf(entry)} alt={realName(entry)} />}</Loaded>
  );
}

/** The pages arrive as pictures, so nothing in them can run or be followed. */
function PdfPreview({ file }: { file: Located }) {
  const t = useT();
  const query = useContent(file, async () => {
    const [{ drawPdf }, blob] = await Promise.all([import('./pdf.ts'), remoteOf(file).read()]);
    return drawPdf(blob).catch(() => null);
  });
  return (
    <Loaded query={query}>
      {(drawn) =>
        drawn ? (
          <div className="zone-pages">
            {drawn.pages.map(({ number, picture }) => (
              <Picture key={number} blob={picture} type={picture.type} alt={t('preview.page', { number })} />
            ))}
            {drawn.total > drawn.pages.length && <Note>{t('preview.more', { total: drawn.total })}</Note>}
          </div>
        ) : (
          <Note>{t('preview.unreadable')}</Note>
        )
      }
    </Loaded>
  );
}

/** An empty `sandbox` allows no script, form, window or navigation, and gives the frame an origin of its own. */
function DocxPreview({ file }: { file: Located }) {
  const t = useT();
  const query = useContent(file, async () => {
    const [{ docxAsPage }, blob] = await Promise.all([import('./docx.ts'), remoteOf(file).read()]);
    return docxAsPage(blob).catch(() => null);
  });
  return (
    <Loaded query={query}>
      {(page) =>
        page ? (
          <iframe className="zone-sheet" sandbox="" title={realName(file.entry)} srcDoc={page} />
        ) : (
          <Note>{t('preview.unreadable')}</Note>
        )
      }
    </Loaded>
  );
}

const PREVIEWS = { text: TextPreview, image: ImagePreview, pdf: PdfPreview, docx: DocxPreview };

export function Preview({ file }: { file: Located }) {
  const t = useT();
  const format = formatOf(file.entry);
  if (!format) return <Note>{t('preview.none')}</Note>;
  if (file.entry.size > LARGEST[format]) return <Note>{t('preview.large')}</Note>;
  const Shown = PREVIEWS[format];
  return <Shown file={file} />;
}
