import { useState } from 'react';
import { client } from '../../shared/api.ts';
import { useConfirm } from '../../shared/confirm.ts';
import { ListPanel } from '../../shared/ListPanel.tsx';
import { RecordTable } from '../../shared/RecordTable.tsx';
import { RowActions } from '../../shared/RowActions.tsx';
import { type Channels, saving, TestButton, useEvents } from './parts.tsx';
import { type Server, ServerDialog } from './ServerDialog.tsx';
import { useT } from './strings.ts';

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
