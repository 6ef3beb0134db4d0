import { FileTextOutlined } from '@ant-design/icons';
import { useQuery } from '@tanstack/react-query';
import { Button, Form, Input, Select } from 'antd';
import { useState } from 'react';
import { api, type Inputs } from '../shared/api.ts';
import { chooseFiles } from '../shared/files.ts';
import { InstantPicker } from '../shared/pickers/InstantPicker.tsx';
import { useTime } from '../shared/time.ts';
import { useT } from './strings.ts';

export type Source = Inputs['reconcile']['preview'];
type Values = Pick<Source, 'system' | 'database' | 'password' | 'from' | 'to'>;

const WEEK = 7 * 86_400_000;

interface SourceFormProps {
  busy: boolean;
  onEdit(): void;
  onPreview(source: Source): void;
}

export function SourceForm({ busy, onEdit, onPreview }: SourceFormProps) {
  const t = useT();
  const time = useTime();
  const tokens = useQuery(api.tokens.list.queryOptions());
  const systems = new Set(tokens.data?.filter(({ role }) => role !== 'designer').map(({ name }) => name));
  const [logs, setLogs] = useState<File[]>([]);
  const rules = [{ required: true }];

  async function choose() {
    const files = await chooseFiles({ multiple: true });
    if (files.length === 0) return;
    // A browser refuses to read a chosen file that has grown since, as today's log does.
    setLogs(await Promise.all(files.map(async (file) => new File([await file.arrayBuffer()], file.name))));
    onEdit();
  }

  return (
    <Form<Values>
      className="lz-reconcile-source"
      name="source"
      layout="vertical"
      requiredMark={false}
      disabled={busy}
      initialValues={{ from: time.startOfDay(time.date(Date.now() - WEEK)) }}
      onValuesChange={onEdit}
      onFinish={(values) => onPreview({ ...values, logs })}
    >
      <Form.Item name="system" label={t('system')} rules={rules}>
        <Select
          loading={tokens.isPending}
          options={[...systems].map((value) => ({ value }))}
          notFoundContent={t('noSystems')}
        />
      </Form.Item>
      <Form.Item className="lz-reconcile-wide" name="database" label={t('database')} rules={rules}>
        <Input placeholder={t('databaseHint')} spellCheck={false} />
      </Form.Item>
      <Form.Item name="password" label={t('password')}>
        <Input.Password autoComplete="new-password" />
      </Form.Item>
      {(['from', 'to'] as const).map((name) => (
        <Form.Item key={name} name={name} label={t(name)}>
          <InstantPicker placeholder={t('unbounded')} />
        </Form.Item>
      ))}
      <div className="lz-reconcile-wide lz-reconcile-logs">
        <Button icon={<FileTextOutlined aria-hidden />} onClick={choose}>
          {t('choose')}
        </Button>
        <small className="lz-soft">
          {logs.length === 0
            ? t('noLogs')
            : t('chosen', { count: logs.length, names: logs.map(({ name }) => name).join(', ') })}
        </small>
        <Button type="primary" htmlType="submit" loading={busy}>
          {t('preview')}
        </Button>
      </div>
    </Form>
  );
}
