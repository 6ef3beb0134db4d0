import { DeleteOutlined, EditOutlined, FileWordOutlined, PaperClipOutlined, SwapOutlined } from '@ant-design/icons';
import { Alert, Button } from 'antd';
import { type ReactNode, useEffect, useState } from 'react';
import { useDropzone } from 'react-dropzone';
import type { Attachment } from '../../src-main/core/instance.ts';
import { opensInOffice } from '../../src-main/core/office-files.ts';
import type { DocumentView, HeldItem } from '../../src-main/core/view/types.ts';
import { chooseFiles } from '../shared/files.ts';
import { IconButton } from '../shared/IconButton.tsx';
import { useCommon } from '../shared/strings.ts';
import { Pill } from '../shared/tags.tsx';
import { within, withName, withNewFileAs, withRemoval } from './files/changes.ts';
import { NewFileRow, RenameDialog, type Renaming, UploadRow } from './files/Pending.tsx';
import { FilesHeading, StoredFile } from './files/rows.tsx';
import { useAttach } from './files/useAttach.ts';
import { useOfficeEditing } from './files/useOfficeEditing.ts';
import { useT } from './strings.ts';
import type { Draft } from './useDraft.ts';

export function Attachments({ view }: { view: DocumentView }) {
  const t = useT();
  return (
    <section className="form-section">
      <FilesHeading view={view} />
      {view.attachments.length === 0 && <span className="lz-faint">{t('files.none')}</span>}
      <ul className="form-files">
        {view.attachments.map((file) => (
          <StoredFile key={file.id} view={view} file={file} />
        ))}
      </ul>
    </section>
  );
}

interface EditableProps {
  view: DocumentView;
  draft: Draft;
  rights: HeldItem['files'];
  /** The rest of the page, which takes dropped files too. */
  children: ReactNode;
}

export function WithEditableAttachments({ view, draft, rights, children }: EditableProps) {
  const t = useT();
  const common = useCommon();
  const { edits, setEdits, openCopies } = draft;
  const [renaming, setRenaming] = useState<Renaming>();
  const attach = useAttach(draft);
  const office = useOfficeEditing(view.id, draft);
  useEffect(() => setEdits((now) => within(now, view.attachments)), [setEdits, view.attachments]);

  const gone = new Set([...edits.removed, ...edits.added.map(({ replaces }) => replaces)]);
  const kept = view.attachments.filter(({ id }) => !gone.has(id));
  const isFree = ({ id }: Attachment) =>
    rights.changeable.includes(id) && !openCopies.some(({ file }) => file.id === id);
  const nameOf = (file: Attachment) => edits.renamed.find(({ rename }) => rename === file.id)?.name ?? file.name;
  const kinds = [...view.attachments.filter(({ id }) => !edits.removed.includes(id)), ...edits.added].map(
    ({ kind }) => kind,
  );
  const lacking = rights.required.filter((kind) => !kinds.includes(kind));

  /** A file takes the place of a changeable one of its name. Otherwise it is of the kind that is still needed. */
  function arrivalOf(file: File) {
    const replaces = view.attachments.find((one) => nameOf(one) === file.name && isFree(one))?.id;
    return replaces ? { file, replaces } : { file, kind: lacking.find((kind) => rights.kinds.includes(kind)) };
  }
  const drop = useDropzone({ noClick: true, noKeyboard: true, onDrop: (files) => void attach(files.map(arrivalOf)) });

  function changeButtons(file: Attachment) {
    const name = nameOf(file);
    const replace = async () => attach((await chooseFiles()).map((chosen) => ({ file: chosen, replaces: file.id })));
    const rename = () => setRenaming({ name, apply: (typed) => setEdits((now) => withName(now, file, typed)) });
    return (
      <>
        {office.isPossible && opensInOffice(file) && (
          <IconButton
            icon={<FileWordOutlined />}
            label={t('files.office.open', { name })}
            loading={office.open.isPending && office.open.variables === file}
            onClick={() => office.open.mutate(file)}
          />
        )}
        <IconButton icon={<SwapOutlined />} label={t('files.replace', { name })} onClick={replace} />
        <IconButton icon={<EditOutlined />} label={t('files.rename', { name })} onClick={rename} />
        <IconButton
          icon={<DeleteOutlined />}
          label={t('files.remove', { name })}
          onClick={() => setEdits((now) => withRemoval(now, file.id))}
        />
      </>
    );
  }

  return (
    <>
      <div {...drop.getRootProps({ className: 'form-drop' })}>
        {children}
        <section className="form-section">
          <FilesHeading view={view} />
          <ul className="form-files">
            {kept.map((file) => (
              <StoredFile key={file.id} view={view} file={file} name={nameOf(file)}>
                {nameOf(file) !== file.name && <Pill tone="warning">{t('files.unsaved')}</Pill>}
                {isFree(file) && changeButtons(file)}
              </StoredFile>
            ))}
            {edits.added.map((file) => {
              const change = (to?: Partial<typeof file>) => setEdits((now) => withNewFileAs(now, file, to));
              const rename = () => setRenaming({ name: file.name, apply: (name) => change({ name }) });
              const key = `${file.replaces} ${file.name} ${file.content}`;
              return <NewFileRow key={key} file={file} kinds={rights.kinds} onChange={change} onRename={rename} />;
            })}
            {draft.uploading.map((upload) => (
              <UploadRow key={upload.id} upload={upload} />
            ))}
          </ul>
          {openCopies.map((copy) => (
            <Alert
              key={copy.id}
              className="form-file-open"
              type="info"
              showIcon
              title={t('files.office.editing', { name: nameOf(copy.file) })}
              action={
                <div className="lz-row">
                  <Button
                    type="primary"
                    size="small"
                    loading={office.saveBack.isPending}
                    onClick={() => office.saveBack.mutate({ copy, name: nameOf(copy.file) })}
                  >
                    {t('files.office.saveBack')}
                  </Button>
                  <Button size="small" onClick={() => office.giveUp(copy)}>
                    {t('files.office.giveUp')}
                  </Button>
                </div>
              }
            />
          ))}
          <input {...drop.getInputProps({ 'aria-label': t('files.title'), style: { display: 'none' } })} />
          <div className="lz-row">
            <Button icon={<PaperClipOutlined aria-hidden />} onClick={drop.open}>
              {t('files.add')}
            </Button>
            <span className="form-hint">{t('files.drop')}</span>
            {lacking.length > 0 && (
              <Pill tone="warning">{t('files.needed', { kinds: lacking.join(common('separator')) })}</Pill>
            )}
          </div>
        </section>
        {drop.isDragActive && (
          <div className="form-dropping">
            <span>{t('files.dropping')}</span>
          </div>
        )}
      </div>
      {renaming && <RenameDialog {...renaming} onClose={() => setRenaming(undefined)} />}
    </>
  );
}
