import { useMutation } from '@tanstack/react-query';
import { App, Button, Form } from 'antd';
import { useState } from 'react';
import { api, client, type Inputs, type Outputs } from '../../shared/api.ts';
import { useShowError } from '../../shared/errors.tsx';
import { FormDialog } from '../../shared/FormDialog.tsx';
import { PeoplePicker } from '../../shared/pickers/PeoplePicker.tsx';
import { refetching } from '../../shared/refetching.ts';
import { useCommon } from '../../shared/strings.ts';
import { useT } from './strings.ts';

export type Channels = Outputs['notices']['channels'];
export type NoticeEvent = Channels['webhooks'][number]['events'][number];
type Channel = Inputs['notices']['test']['channel'];

export const EVENTS: NoticeEvent[] = ['work', 'urge', 'deadline', 'end'];

export const saving = <Answer,>(change: Promise<Answer>) => refetching(api.notices.key(), change);

/** The events as a checkbox group's options, and as a table's column. */
export function useEvents() {
  const t = useT();
  const common = useCommon();
  const render = ({ events }: { events: NoticeEvent[] }) =>
    events.map((event) => t(`event.${event}`)).join(common('separator')) || '—';
  return {
    options: EVENTS.map((value) => ({ value, label: t(`event.${value}`) })),
    column: { title: t('events'), width: 300, render },
  };
}

/** Without `webhook`, it asks whom to send to. */
export function TestButton({ channel, webhook }: { channel: Channel; webhook?: string }) {
  const t = useT();
  const { message } = App.useApp();
  const [asking, setAsking] = useState(false);
  async function send(recipient: string) {
    await client.notices.test({ channel, recipient });
    void message.success(t('test.sent'));
  }
  const direct = useMutation({ mutationFn: send, onError: useShowError() });
  return (
    <>
      <Button
        size="small"
        aria-label={`${t('test.button')} ${webhook ?? t(`channel.${channel}`)}`}
        loading={direct.isPending}
        onClick={() => (webhook ? direct.mutate(webhook) : setAsking(true))}
      >
        {t('test.button')}
      </Button>
      {asking && (
        <FormDialog<{ recipient: string }>
          title={t('test.title')}
          okText={t('test.send')}
          initial={{}}
          onSave={({ recipient }) => send(recipient)}
          onClose={() => setAsking(false)}
        >
          <Form.Item name="recipient" label={t('test.recipient')} rules={[{ required: true }]}>
            <PeoplePicker />
          </Form.Item>
        </FormDialog>
      )}
    </>
  );
}
