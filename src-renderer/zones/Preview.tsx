import { useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { client } from '../shared/api.ts';
import { Loaded } from '../shared/states.tsx';
import { imageTypeOf, isText, type Located, realName } from './entry.ts';
import { useT } from './strings.ts';

const LARGEST_TEXT = 256 * 1024;
const LARGEST_IMAGE = 20 * 1024 * 1024;

function useContent<Content>(
  { zone, path, entry }: Located,
  read: (file: Pick<Located, 'zone' | 'path'>) => Promise<Content>,
) {
  return useQuery({
    queryKey: ['preview', zone, path, entry.modifiedAt],
    queryFn: () => read({ zone, path }),
    gcTime: 0,
  });
}

function TextPreview({ file }: { file: Located }) {
  const query = useContent(file, (where) => client.zones.readText(where));
  return <Loaded query={query}>{({ text }) => <pre className="zone-preview lz-prose">{text}</pre>}</Loaded>;
}

function ImagePreview({ file, type }: { file: Located; type: string }) {
  const t = useT();
  const query = useContent(file, (where) => client.zones.read(where));
  const [url, setUrl] = useState<string>();
  const [damaged, setDamaged] = useState(false);
  useEffect(() => {
    if (!query.data) return;
    const made = URL.createObjectURL(new Blob([query.data], { type }));
    setUrl(made);
    return () => URL.revokeObjectURL(made);
  }, [query.data, type]);
  if (damaged) return <p className="zone-preview lz-faint">{t('preview.damaged')}</p>;
  return (
    <Loaded query={query}>
      {() => <img className="zone-preview" src={url} alt={realName(file.entry)} onError={() => setDamaged(true)} />}
    </Loaded>
  );
}

export function Preview({ file }: { file: Located }) {
  const t = useT();
  const { size = 0 } = file.entry;
  const type = imageTypeOf(file.entry);
  if (type && size <= LARGEST_IMAGE) return <ImagePreview file={file} type={type} />;
  if (isText(file.entry) && size <= LARGEST_TEXT) return <TextPreview file={file} />;
  return <p className="zone-preview lz-faint">{t(type || isText(file.entry) ? 'preview.large' : 'preview.none')}</p>;
}
