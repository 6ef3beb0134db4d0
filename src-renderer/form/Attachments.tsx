import { DeleteOutlined, FileTextOutlined, LoadingOutlined, PaperClipOutlined } from '@ant-design/icons';
import { useMutation } from '@tanstack/react-query';
import { Button } from 'antd';
import type { ReactNode } from 'react';
import { useDropzone } from 'react-dropzone';
import type { Attachment } from '../../src-main/core/instance.ts';
import { client } from '../shared/api.ts';
import { useNames } from '../shared/directory.ts';
import { useShowError } from '../shared/errors.tsx';
import { formatSize, saveFile } from '../shared/files.ts';
import { Pill } from '../shared/tags.tsx';
import { useTime } from '../shared/time.ts';
import { useT } from './strings.ts';
import { useAttach } from './useAttach.ts';
import type { Draft } from './useDraft.ts';

interface FilesProps {
  instance: string;
  files: readonly Attachment[];
}

function FileRow({
  icon,
  name,
  onRemove,
  children,
}: {
  icon: ReactNode;
  name: string;
  onRemove?(): void;
  children: ReactNode;
}) {
  const t = useT();
  return (
    <li>
      {icon}
      {children}
      {onRemove && (
        <Button
          type="text"
          size="small"
          icon={<DeleteOutlined />}
          aria-label={t('files.remove', { name })}
          onClick={onRemove}
        />
      )}
    </li>
  );
}

function StoredFile({ instance, file, onRemove }: { instance: string; file: Attachment; onRemove?(): void }) {
  const t = useT();
  const names = useNames();
  const time = useTime();
  const { name, content } = file;
  const download = useMutation({
    mutationFn: async () => saveFile(await client.files.download({ instance, content }), name),
    onError: useShowError(),
  });
  const Icon = download.isPending ? LoadingOutlined : FileTextOutlined;
  return (
    <FileRow icon={<Icon aria-hidden />} name={name} onRemove={onRemove}>
      <button
        type="button"
        className="form-file-name"
        aria-label={t('files.download', { name })}
        onClick={() => download.mutate()}
      >
        {name}
      </button>
      <small>{[formatSize(file.size), names.person(file.addedBy), time.brief(file.addedAt)].join(' · ')}</small>
    </FileRow>
  );
}

export function Attachments({ instance, files }: FilesProps) {
  const t = useT();
  return (
    <section className="form-section">
      <h3>{t('files.title')}</h3>
      {files.length === 0 && <span className="lz-faint">{t('files.none')}</span>}
      <ul className="form-files">
        {files.map((file) => (
          <StoredFile key={file.id} instance={instance} file={file} />
        ))}
      </ul>
    </section>
  );
}

interface EditableProps extends FilesProps {
  draft: Draft;
  canRemove: boolean;
  /** The rest of the page, which takes dropped files too. */
  children: ReactNode;
}

export function WithEditableAttachments({ instance, files, draft, canRemove, children }: EditableProps) {
  const t = useT();
  const { edits, setEdits } = draft;
  const attach = useAttach(draft, canRemove ? files : []);
  const drop = useDropzone({ noClick: true, noKeyboard: true, onDrop: (dropped) => void attach(dropped) });
  const gone = new Set([...edits.removed, ...edits.added.map(({ replaces }) => replaces)]);
  const remove = (id: string) => setEdits((now) => ({ ...now, removed: [...now.removed, id] }));
  return (
    <div {...drop.getRootProps({ className: 'form-drop' })}>
      {children}
      <section className="form-section">
        <h3>{t('files.title')}</h3>
        <ul className="form-files">
          {files
            .filter(({ id }) => !gone.has(id))
            .map((file) => (
              <StoredFile
                key={file.id}
                instance={instance}
                file={file}
                onRemove={canRemove ? () => remove(file.id) : undefined}
              />
            ))}
          {edits.added.map((file) => (
            <FileRow
              key={file.name}
              icon={<FileTextOutlined aria-hidden />}
              name={file.name}
              onRemove={() => setEdits((now) => ({ ...now, added: now.added.filter((other) => other !== file) }))}
            >
              <span className="form-file-name">{file.name}</span>
              <small>{formatSize(file.size)}</small>
              <Pill tone="warning">{t('files.unsaved')}</Pill>
            </FileRow>
          ))}
          {draft.uploading.map(({ name, lastModified }) => (
            <FileRow key={`${name} ${lastModified}`} icon={<LoadingOutlined aria-hidden />} name={name}>
              <span className="form-file-name">{name}</span>
              <small>{t('files.uploading')}</small>
            </FileRow>
          ))}
        </ul>
        <input {...drop.getInputProps({ 'aria-label': t('files.title'), style: { display: 'none' } })} />
        <div className="lz-row">
          <Button icon={<PaperClipOutlined aria-hidden />} onClick={drop.open}>
            {t('files.add')}
          </Button>
          <span className="form-hint">{t('files.drop')}</span>
        </div>
      </section>
      {drop.isDragActive && (
        <div className="form-dropping">
          <span>{t('files.dropping')}</span>
        </div>
      )}
    </div>
  );
}
