import { DownloadOutlined, ExpandOutlined, FileSearchOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import { useState } from 'react';
import { formatSize } from '../../src-main/core/sizes.ts';
import { Dialog } from '../shared/Dialog.tsx';
import { useNames } from '../shared/directory.ts';
import { hrefOf } from '../shared/navigation.ts';
import { useTime } from '../shared/time.ts';
import { useSaveCopy } from '../shared/useSaveCopy.ts';
import { formatOf, type Located, realName, remoteOf } from './entry.ts';
import { Preview } from './preview/Preview.tsx';
import { Snapshots } from './Snapshots.tsx';
import { useT } from './strings.ts';
import { TemplateActions, TemplateUse } from './Templates.tsx';

function SaveCopy({ file }: { file: Located }) {
  const t = useT();
  const copy = useSaveCopy(remoteOf(file));
  return (
    <Button type="primary" icon={<DownloadOutlined aria-hidden />} loading={copy.isPending} onClick={copy.save}>
      {copy.percent === undefined ? t('save') : `${copy.percent}%`}
    </Button>
  );
}

function Enlarge({ file }: { file: Located }) {
  const label = useT()('enlarge');
  const [large, setLarge] = useState(false);
  return (
    <>
      <Button
        className="zone-enlarge"
        type="text"
        size="small"
        icon={<ExpandOutlined />}
        aria-label={label}
        title={label}
        onClick={() => setLarge(true)}
      />
      {large && (
        <Dialog width={900} footer={null} title={realName(file.entry)} onCancel={() => setLarge(false)}>
          <div className="zone-large">
            <Preview file={file} />
          </div>
        </Dialog>
      )}
    </>
  );
}

/** `root`: the name of the zone's own folder. */
export function Details({ located, root, onGone }: { located: Located; root: string; onGone(): void }) {
  const { zone, entry } = located;
  const t = useT();
  const time = useTime();
  const names = useNames();
  const facts = [
    entry.documentNumber,
    entry.files !== undefined && t('files', { count: entry.files }),
    formatSize(entry.size),
    time.dateTime(entry.modifiedAt),
  ];
  const filing = [entry.department && names.unit(entry.department), entry.fileClass].filter(Boolean);
  const isFile = entry.kind === 'file';
  return (
    <>
      <div>
        {isFile && formatOf(entry) && <Enlarge file={located} />}
        <h2>{realName(entry)}</h2>
        <div className="lz-soft">{facts.filter(Boolean).join(' · ')}</div>
        {filing.length > 0 && <div className="lz-soft">{t('filed', { under: filing.join(' · ') })}</div>}
        {zone === 'templates' && <TemplateUse name={entry.name} />}
      </div>
      <code className="lz-mono lz-prose lz-faint">{`${root}/${entry.path}`}</code>
      <div className="lz-row">
        {isFile && <SaveCopy file={located} />}
        {entry.instance && (
          <Button icon={<FileSearchOutlined aria-hidden />} href={hrefOf('instances', entry.instance)}>
            {t('instance')}
          </Button>
        )}
        {zone === 'templates' && <TemplateActions name={entry.name} onGone={onGone} />}
      </div>
      {isFile && <Preview file={located} />}
      {zone === 'backup' && !isFile && entry.instance && <Snapshots entry={entry} />}
    </>
  );
}
