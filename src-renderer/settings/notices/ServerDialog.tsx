import { Checkbox, Form, Input, InputNumber, Select } from 'antd';
import { client } from '../../shared/api.ts';
import { FormDialog } from '../../shared/FormDialog.tsx';
import { type Channels, EVENTS, saving, useEvents } from './parts.tsx';
import { useT } from './strings.ts';

export type Server = NonNullable<Channels['email']>;

const USUAL: Partial<Server> = { port: 587, security: 'starttls', language: 'zh', events: EVENTS };
const LANGUAGES = [
  { value: 'zh', label: '中文' },
  { value: 'en', label: 'English' },
];

export function ServerDialog({ stored, onClose }: { stored: Server | null; onClose(): void }) {
  const t = useT();
  const rules = [{ required: true }];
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
