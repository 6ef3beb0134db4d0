import { FileTextOutlined, HistoryOutlined, LoadingOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import { type ReactNode, useState } from 'react';
import type { Attachment } from '../../../src-main/core/instance.ts';
import { formatSize } from '../../../src-main/core/sizes.ts';
import type { DocumentView } from '../../../src-main/core/view/types.ts';
import { useNames } from '../../shared/directory.ts';
import { hrefOf } from '../../shared/navigation.ts';
import { useSession } from '../../shared/session.ts';
import { Pill } from '../../shared/tags.tsx';
import { useTime } from '../../shared/time.ts';
import { useSaveCopy } from '../../shared/useSaveCopy.ts';
import { useT } from '../strings.ts';
import { earlierVersions } from './changes.ts';
import { useFileClient } from './useFileClient.ts';

export function FilesHeading({ view }: { view: DocumentView }) {
  const t = useT();
  const { admin } = useSession();
  const { inEngine } = useFileClient();
  const zone = view.state === 'completed' ? 'archive' : 'working';
  return (
    <div className="form-files-heading">
      <h3>{t('files.title')}</h3>
      {admin && inEngine && view.attachments.length > 0 && (
        <a href={hrefOf('zones', zone, view.id)}>{t('files.inZones')}</a>
      )}
    </div>
  );
}

function Download({ instance, file, name = file.name }: { instance: string; file: Attachment; name?: string }) {
  const t = useT();
  const names = useNames();
  const time = useTime();
  const copy = useSaveCopy(useFileClient().remoteOf(instance, file));
  const Icon = copy.isPending ? LoadingOutlined : FileTextOutlined;
  const facts = [
    copy.percent === undefined ? formatSize(file.size) : `${copy.percent}%`,
    file.template ? t('files.generated') : names.person(file.addedBy),
    time.brief(file.addedAt),
  ];
  return (
    <>
      <Icon aria-hidden />
      <button type="button" className="form-file-name" aria-label={t('files.download', { name })} onClick={copy.save}>
        {name}
      </button>
      {file.kind && <Pill>{file.kind}</Pill>}
      <small>{facts.join(' · ')}</small>
    </>
  );
}

interface StoredProps {
  view: DocumentView;
  file: Attachment;
  /** The name that it is about to be given. */
  name?: string;
  children?: ReactNode;
}

export function StoredFile({ view, file, name, children }: StoredProps) {
  const t = useT();
  const [open, setOpen] = useState(false);
  const earlier = earlierVersions(file, view.log);
  return (
    <>
      <li>
        <Download instance={view.id} file={file} name={name} />
        {earlier.length > 0 && (
          <Button
            type="text"
            size="small"
            icon={<HistoryOutlined aria-hidden />}
            title={t('files.earlier', { name: file.name })}
            aria-expanded={open}
            onClick={() => setOpen(!open)}
          >
            {t('files.version', { number: file.version })}
          </Button>
        )}
        {children}
      </li>
      {open &&
        earlier.map((version) => (
          <li key={version.id} className="form-file-earlier">
            <Download instance={view.id} file={version} />
            <span className="lz-faint">{t('files.version', { number: version.version ?? 1 })}</span>
          </li>
        ))}
    </>
  );
}
