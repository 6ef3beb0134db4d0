import { DownloadOutlined, FileSearchOutlined } from '@ant-design/icons';
import { useMutation } from '@tanstack/react-query';
import { Button } from 'antd';
import { client } from '../shared/api.ts';
import { useShowError } from '../shared/errors.tsx';
import { formatSize, saveFile } from '../shared/files.ts';
import { hrefOf } from '../shared/navigation.ts';
import { useTime } from '../shared/time.ts';
import { type Located, realName } from './entry.ts';
import { Preview } from './Preview.tsx';
import { useT } from './strings.ts';

/** `root`: the name of the zone's own folder. */
export function Details({ located, root }: { located: Located; root: string }) {
  const { zone, path, entry } = located;
  const t = useT();
  const time = useTime();
  const save = useMutation({
    mutationFn: async () => saveFile(await client.zones.read({ zone, path }), realName(entry)),
    onError: useShowError(),
  });
  const facts = [entry.size !== undefined && formatSize(entry.size), time.dateTime(entry.modifiedAt)];
  return (
    <>
      <div>
        <h2>{realName(entry)}</h2>
        <div className="lz-soft">{facts.filter(Boolean).join(' · ')}</div>
      </div>
      <code className="lz-mono lz-prose lz-faint">{`${root}/${path}`}</code>
      <div className="lz-row">
        {entry.kind === 'file' && (
          <Button
            type="primary"
            icon={<DownloadOutlined aria-hidden />}
            loading={save.isPending}
            onClick={() => save.mutate()}
          >
            {t('save')}
          </Button>
        )}
        {entry.instance && (
          <Button icon={<FileSearchOutlined aria-hidden />} href={hrefOf('instances', entry.instance)}>
            {t('instance')}
          </Button>
        )}
      </div>
      {entry.kind === 'file' && <Preview key={path} file={located} />}
    </>
  );
}
