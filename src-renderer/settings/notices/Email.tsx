import { Checkbox, Form, Input, InputNumber, Select } from 'antd';
import { useState } from 'react';
import { client } from '../../shared/api.ts';
import { useConfirm } from '../../shared/confirm.ts';
import { FormDialog } from '../../shared/FormDialog.tsx';
import { ListPanel } from '../../shared/ListPanel.tsx';
import { RecordTable } from '../../shared/RecordTable.tsx';
import { RowActions } from '../../shared/RowActions.tsx';
import { type Channels, EVENTS, saving, TestButton, useEvents } from './parts.tsx';
import { useT } from './strings.ts';

type Server = NonNullable<Channels['email']>;

const USUAL: Partial<Server> = { port: 587, security: 'starttls', language: 'zh', events: EVENTS };
const LANGUAGES = [
  { value: 'zh', label: '中文' },
  { value: 'en', label: 'English' },
];

export function Email({ email }: Channels) {
  const t = useT();
  const confirm = useConfirm();
  const [editing, setEditing] = useState(false);
  const edit = () => setEditing(true);
  const remove = () =>
    confirm({ title: t('email.removeTitle') }, () => saving(client.notices.setEmail({ email: null })));
  return (
    <ListPanel
      title={t('channel.email')}
      hint={t('email.hint')}
      add={email ? undefined : { label: t('email.set'), onClick: edit }}
    >
      <RecordTable<Server>
        rowKey="host"
        rows={email ? [email] : []}
        columns={[
          { title: t('email.server'), ellipsis: true, render: ({ host, port }: Server) => `${host}:${port}` },
          { title: t('email.from'), ellipsis: true, dataIndex: 'from' },
          useEvents().column,
        ]}
        actions={() => (
          <div className="lz-row">
            <TestButton channel="email" />
            <RowActions name={t('email.server')} onEdit={edit} onRemove={remove} />
          </div>
        )}
        actionsWidth={150}
        empty={<p className="lz-no-records">{t('email.none')}</p>}
      />
      {editing && <ServerDialog stored={email} onClose={() => setEditing(false)} />}
    </ListPanel>
  );
}

function ServerDialog({ stored, onClose }: { stored: Server | null; onClose(): void }) {
  const t = useT();
  const rules = [{ required: true, message: t('required') }];
  const securities = [
    { value: 'starttls', label: 'STARTTLS' },
    { value: 'tls', label: 'TLS' },
    { value: 'none', label: t('email.plain') },
  ];
  const save = ({ host, from, ...rest }: Server) =>
    saving(client.notices.setEmail({ email: { ...stored, ...rest, host: host.trim(), from: from.trim() } }));
  return (
    <FormDialog<Server> title={t('email.server')} width={620} initial={stored ?? USUAL} onSave={save} onClose={onClose}>
      <div className="notices-fields">
        <Form.Item name="host" label={t('email.host')} rules={rules}>
          <Input placeholder="smtp.example.com" />
        </Form.Item>
        <div className="notices-fields">
          <Form.Item name="port" label={t('email.port')} rules={rules}>
            <InputNumber className="lz-picker" min={1} max={65_535} precision={0} controls={false} />
          </Form.Item>
          <Form.Item name="security" label={t('email.security')}>
            <Select options={securities} />
          </Form.Item>
        </div>
        <Form.Item name="user" label={t('email.user')}>
          <Input autoComplete="off" />
        </Form.Item>
        <Form.Item name="password" label={t('email.password')}>
          <Input type="password" autoComplete="off" placeholder={stored?.user ? t('email.passwordKept') : undefined} />
        </Form.Item>
        <Form.Item name="from" label={t('email.from')} rules={rules}>
          <Input inputMode="email" placeholder="oa@example.com" />
        </Form.Item>
        <Form.Item name="language" label={t('email.language')}>
          <Select options={LANGUAGES} />
        </Form.Item>
      </div>
      <Form.Item name="events" label={t('events')}>
        <Checkbox.Group options={useEvents().options} />
      </Form.Item>
    </FormDialog>
  );
}
