import { CloseOutlined, DeleteOutlined, EditOutlined, FileTextOutlined, LoadingOutlined } from '@ant-design/icons';
import { Form, Input, Progress, Select } from 'antd';
import { LIMITS } from '../../../src-main/core/limits.ts';
import { formatSize } from '../../../src-main/core/sizes.ts';
import { FormDialog } from '../../shared/FormDialog.tsx';
import { IconButton } from '../../shared/IconButton.tsx';
import { Pill } from '../../shared/tags.tsx';
import type { NewFile } from '../edits.ts';
import { useT } from '../strings.ts';
import type { Upload } from '../useDraft.ts';

export function UploadRow({ upload: { name, percent, cancel } }: { upload: Upload }) {
  const t = useT();
  return (
    <li>
      <LoadingOutlined aria-hidden />
      <span className="form-file-name">{name}</span>
      <Progress className="form-file-progress" size="small" percent={percent} aria-label={t('files.uploading')} />
      <IconButton icon={<CloseOutlined />} label={t('files.cancel', { name })} onClick={() => cancel.abort()} />
    </li>
  );
}

interface NewFileProps {
  file: NewFile;
  kinds: readonly string[];
  /** Without a change, the file is taken back. */
  onChange(change?: Partial<NewFile>): void;
  onRename(): void;
}

export function NewFileRow({ file, kinds, onChange, onRename }: NewFileProps) {
  const t = useT();
  const { name, kind, replaces, size } = file;
  return (
    <li>
      <FileTextOutlined aria-hidden />
      <span className="form-file-name">{name}</span>
      <small>{formatSize(size)}</small>
      {replaces && <Pill tone="info">{t('files.newVersion')}</Pill>}
      {!replaces && kinds.length > 0 && (
        <Select
          className="form-file-kind"
          size="small"
          allowClear
          aria-label={t('files.kindOf', { name })}
          placeholder={t('files.kind')}
          options={kinds.map((value) => ({ value }))}
          value={kind}
          onChange={(chosen) => onChange({ kind: chosen })}
        />
      )}
      <Pill tone="warning">{t('files.unsaved')}</Pill>
      <IconButton icon={<EditOutlined />} label={t('files.rename', { name })} onClick={onRename} />
      <IconButton icon={<DeleteOutlined />} label={t('files.remove', { name })} onClick={() => onChange()} />
    </li>
  );
}

export interface Renaming {
  name: string;
  apply(name: string): void;
}

export function RenameDialog({ name, apply, onClose }: Renaming & { onClose(): void }) {
  const t = useT();
  return (
    <FormDialog<{ name: string }>
      title={t('files.rename', { name })}
      initial={{ name }}
      onSave={async (values) => apply(values.name.trim())}
      onClose={onClose}
    >
      <Form.Item name="name" label={t('files.name')} rules={[{ required: true, whitespace: true }]}>
        <Input maxLength={LIMITS.fileName} />
      </Form.Item>
    </FormDialog>
  );
}
