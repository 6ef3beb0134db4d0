import { useState } from 'react';
import { api, client } from '../../shared/api.ts';
import { useConfirm } from '../../shared/confirm.ts';
import { ListPanel } from '../../shared/ListPanel.tsx';
import { RecordTable } from '../../shared/RecordTable.tsx';
import { RowActions } from '../../shared/RowActions.tsx';
import { refetching } from '../../shared/refetching.ts';
import { useT } from '../strings.ts';
import { BLANK_TARGET, TargetDialog } from './TargetDialog.tsx';
import { TargetName } from './TargetName.tsx';

import { type Endpoint, type Listed, useTargetColumns } from './targets.tsx';

export function Endpoints({ endpoints, modules }: Listed) {
  const t = useT();
  const confirm = useConfirm();
  const [editing, setEditing] = useState<Endpoint>();
  const remove = (name: string) =>
    confirm({ title: t('extensions.removeTitle', { name }), content: t('extensions.removeHint') }, () =>
      refetching(api.extensions.key(), client.extensions.removeEndpoint({ name })),
    );
  return (
    <ListPanel
      title={t('extensions.endpoints')}
      hint={t('extensions.endpointsHint')}
      add={{ label: t('extensions.addEndpoint'), onClick: () => setEditing({ name: '', ...BLANK_TARGET }) }}
    >
      <RecordTable
        rowKey="name"
        rows={endpoints}
        columns={[{ title: t('extensions.name'), width: 200, dataIndex: 'name' }, ...useTargetColumns<Endpoint>()]}
        actions={(row) => (
          <RowActions name={row.name} onEdit={() => setEditing(row)} onRemove={() => remove(row.name)} />
        )}
        empty={<p className="lz-no-records">{t('extensions.noEndpoints')}</p>}
      />
      {editing && (
        <TargetDialog
          title={t(editing.name ? 'extensions.editEndpoint' : 'extensions.addEndpoint')}
          value={editing}
          onSave={(endpoint) => client.extensions.saveEndpoint(endpoint)}
          onClose={() => setEditing(undefined)}
          above={<TargetName fixed={editing.name !== ''} others={[...endpoints, ...modules]} />}
        />
      )}
    </ListPanel>
  );
}
