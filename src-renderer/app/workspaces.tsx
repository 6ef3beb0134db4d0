import { useMutation } from '@tanstack/react-query';
import { App, Form, Input } from 'antd';
import { useState } from 'react';
import { LIMITS } from '../../src-main/core/limits.ts';
import { Dialog } from '../shared/Dialog.tsx';
import { deferred } from '../shared/deferred.tsx';
import { useShowError } from '../shared/errors.tsx';
import { whenFreeToLeave } from '../shared/navigation.ts';
import { useLanguage } from '../shared/preferences.ts';
import { useT } from './strings.ts';

const ConnectionManager = deferred(
  async () => (await import('./connections/ConnectionManager.tsx')).ConnectionManager,
  null,
);

/** The ways to another workspace. The caller draws `dialog`, which `create` and `manage` open. */
export function useWorkspaceActions(desktop: Desktop.Api) {
  const t = useT();
  const language = useLanguage();
  const { modal } = App.useApp();
  const [creating, setCreating] = useState(false);
  const [managing, setManaging] = useState(false);
  const { mutate: attempt, isPending } = useMutation({
    mutationFn: (change: () => Promise<Desktop.Outcome>) => change(),
    onSuccess(outcome) {
      if (typeof outcome === 'object') modal.error({ title: t('refused'), content: outcome.message[language] });
    },
    onError: useShowError(),
  });

  return {
    create: () => whenFreeToLeave(() => setCreating(true)),
    open: (path?: string) => whenFreeToLeave(() => attempt(() => desktop.open(path))),
    openSample: () => whenFreeToLeave(() => attempt(() => desktop.openSample())),
    manage: () => whenFreeToLeave(() => setManaging(true)),
    dialog: managing ? (
      <ConnectionManager desktop={desktop} onClose={() => setManaging(false)} />
    ) : (
      creating && (
        <NewWorkspace
          busy={isPending}
          onCreate={(details) => attempt(() => desktop.create(details))}
          onCancel={() => setCreating(false)}
        />
      )
    ),
  };
}

interface NewWorkspaceProps {
  busy: boolean;
  onCreate(details: Desktop.NewWorkspace): void;
  onCancel(): void;
}

function NewWorkspace({ busy, onCreate, onCancel }: NewWorkspaceProps) {
  const t = useT();
  const [form] = Form.useForm<Desktop.NewWorkspace>();
  return (
    <Dialog
      title={t('workspace.createTitle')}
      okText={t('workspace.chooseFolder')}
      confirmLoading={busy}
      onOk={form.submit}
      onCancel={onCancel}
    >
      <p className="lz-soft">{t('workspace.createHint')}</p>
      <Form
        form={form}
        layout="vertical"
        onFinish={({ name, owner }) => onCreate({ name: name?.trim(), owner: owner?.trim() || undefined })}
      >
        <Form.Item
          name="name"
          label={t('workspace.name')}
          rules={[{ required: true, whitespace: true, message: t('workspace.nameMissing') }]}
        >
          <Input maxLength={LIMITS.name} onPressEnter={form.submit} />
        </Form.Item>
        <Form.Item name="owner" label={t('workspace.owner')} extra={t('workspace.ownerHint')}>
          <Input maxLength={LIMITS.name} onPressEnter={form.submit} />
        </Form.Item>
      </Form>
    </Dialog>
  );
}
