import { LockOutlined } from '@ant-design/icons';
import { App, Form, Input } from 'antd';
import { useState } from 'react';
import { client } from '../../shared/api.ts';
import { FormDialog } from '../../shared/FormDialog.tsx';
import { useT } from './strings.ts';

export function NewPassword({ autoFocus }: { autoFocus?: boolean }) {
  const t = useT();
  const form = Form.useFormInstance();
  async function validator(_: unknown, again: string) {
    if (again !== form.getFieldValue('password')) throw new Error(t('differ'));
  }
  return (
    <>
      <Form.Item name="password" label={t('next')} extra={t('rule')} rules={[{ required: true }]}>
        <Input.Password autoFocus={autoFocus} autoComplete="new-password" />
      </Form.Item>
      <Form.Item name="again" label={t('again')} required validateTrigger="onSubmit" rules={[{ validator }]}>
        <Input.Password autoComplete="new-password" />
      </Form.Item>
    </>
  );
}

export function ChangePassword() {
  const t = useT();
  const { message } = App.useApp();
  const [open, setOpen] = useState(false);
  async function save({ current, password }: { current: string; password: string }) {
    await client.session.changePassword({ current, password });
    void message.success(t('changed'));
  }
  return (
    <>
      <button type="button" aria-label={t('change')} title={t('change')} onClick={() => setOpen(true)}>
        <LockOutlined />
      </button>
      {open && (
        <FormDialog title={t('change')} width={420} initial={{}} onSave={save} onClose={() => setOpen(false)}>
          <Form.Item name="current" label={t('current')} rules={[{ required: true }]}>
            <Input.Password autoComplete="current-password" />
          </Form.Item>
          <NewPassword />
        </FormDialog>
      )}
    </>
  );
}
