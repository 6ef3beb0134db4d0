import { useMutation } from '@tanstack/react-query';
import { Button, Form, Input } from 'antd';
import type { ReactNode } from 'react';
import { ErrorAlert } from '../../shared/errors.tsx';
import { signIn } from '../../transport.ts';
import { FullPage } from '../FullPage.tsx';
import { NewPassword } from './passwords.tsx';
import { useT } from './strings.ts';
import './sign-in.css';

interface DoorProps {
  title: string;
  submit: string;
  footer: ReactNode;
  enter(values: { person: string; password: string }): Promise<void>;
  children: ReactNode;
}

function Door({ title, submit, footer, enter, children }: DoorProps) {
  // Loading the page again leaves nothing of the last person's in memory.
  const entering = useMutation({ mutationFn: enter, onSuccess: () => location.reload() });
  return (
    <FullPage>
      <Form className="lz-sign-in" name="door" layout="vertical" requiredMark={false} onFinish={entering.mutate}>
        <h2>{title}</h2>
        {children}
        <div className="lz-stack">
          <ErrorAlert error={entering.error} />
          <Button type="primary" htmlType="submit" block loading={entering.isPending || entering.isSuccess}>
            {submit}
          </Button>
          {footer}
        </div>
      </Form>
    </FullPage>
  );
}

export function SignIn() {
  const t = useT();
  const rules = [{ required: true }];
  return (
    <Door
      title={t('title')}
      submit={t('submit')}
      footer={<small className="lz-soft">{t('forgotten')}</small>}
      enter={({ person, password }) => signIn('/sign-in', { person: person.trim(), password })}
    >
      <Form.Item name="person" label={t('person')} rules={rules}>
        <Input autoFocus autoComplete="username" autoCapitalize="none" spellCheck={false} />
      </Form.Item>
      <Form.Item name="password" label={t('password')} rules={rules}>
        <Input.Password autoComplete="current-password" />
      </Form.Item>
    </Door>
  );
}

export function SetPassword({ secret }: { secret: string }) {
  const t = useT();
  async function enter({ password }: { password: string }) {
    await signIn('/set-password', { secret, password });
    history.replaceState(null, '', '/');
  }
  return (
    <Door title={t('set')} submit={t('setSubmit')} footer={<a href="/">{t('back')}</a>} enter={enter}>
      <NewPassword autoFocus />
    </Door>
  );
}
