import { Checkbox, Form } from 'antd';
import { useState } from 'react';
import { client } from '../../shared/api.ts';
import { useConfirm } from '../../shared/confirm.ts';
import { ListPanel } from '../../shared/ListPanel.tsx';
import { RecordTable } from '../../shared/RecordTable.tsx';
import { RowActions } from '../../shared/RowActions.tsx';
import { SecretDialog } from '../../shared/SecretDialog.tsx';
import { BLANK_TARGET, TargetDialog } from '../extensions/TargetDialog.tsx';
import { TargetName } from '../extensions/TargetName.tsx';
import { type Channels, EVENTS, saving, TestButton, useEvents } from './parts.tsx';
import { useT } from './strings.ts';

type Webhook = Channels['webhooks'][number];

export function Webhooks({ webhooks }: Channels) {
  const t = useT();
  const confirm = useConfirm();
  const events = useEvents();
  const [editing, setEditing] = useState<Webhook>();
  const [secret, setSecret] = useState<string>();
  const remove = (name: string) =>
    confirm({ title: t('webhooks.removeTitle', { name }) }, () => saving(client.notices.removeWebhook({ name })));
  return (
    <ListPanel
      title={t('channel.webhook')}
      hint={t('webhooks.hint')}
      add={{ label: t('webhooks.add'), onClick: () => setEditing({ name: '', events: EVENTS, ...BLANK_TARGET }) }}
    >
      <RecordTable<Webhook>
        rowKey="name"
        rows={webhooks}
        columns={[
          { title: t('webhooks.name'), width: 160, dataIndex: 'name' },
          { title: t('webhooks.url'), ellipsis: true, dataIndex: 'url' },
          events.column,
        ]}
        actions={(row) => (
          <div className="lz-row">
            <TestButton channel="webhook" webhook={row.name} />
            <RowActions name={row.name} onEdit={() => setEditing(row)} onRemove={() => remove(row.name)} />
          </div>
        )}
        actionsWidth={150}
        empty={<p className="lz-no-records">{t('webhooks.none')}</p>}
      />
      {editing && (
        <TargetDialog
          title={t(editing.name ? 'webhooks.edit' : 'webhooks.add')}
          value={editing}
          onSave={async (webhook) => setSecret((await saving(client.notices.saveWebhook(webhook))).secret)}
          onClose={() => setEditing(undefined)}
          above={<TargetName fixed={editing.name !== ''} others={webhooks} />}
          below={
            <>
              <Form.Item name="events" label={t('events')}>
                <Checkbox.Group options={events.options} />
              </Form.Item>
              {editing.name && (
                <Form.Item name="renewSecret" valuePropName="checked">
                  <Checkbox>{t('webhooks.renew')}</Checkbox>
                </Form.Item>
              )}
            </>
          }
        />
      )}
      {secret && (
        <SecretDialog title={t('webhooks.secret')} secret={secret} onClose={() => setSecret(undefined)}>
          {t('webhooks.secretHint')}
        </SecretDialog>
      )}
    </ListPanel>
  );
}
