import { Form, Input } from 'antd';
import { useState } from 'react';
import { api, client } from '../../shared/api.ts';
import { useConfirm } from '../../shared/confirm.ts';
import { ListPanel } from '../../shared/ListPanel.tsx';
import { RecordTable } from '../../shared/RecordTable.tsx';
import { RowActions } from '../../shared/RowActions.tsx';
import { refetching } from '../../shared/refetching.ts';
import { useT } from '../strings.ts';
import { BLANK_TARGET, TargetDialog } from './TargetDialog.tsx';

import { type Gateway, type Listed, useTargetColumns } from './targets.tsx';

const USUAL_BODY = '{\n  "mobile": "{mobile}",\n  "content": "{text}"\n}';

export function TextGateway({ gateway }: Listed) {
  const t = useT();
  const confirm = useConfirm();
  const [editing, setEditing] = useState(false);
  const edit = () => setEditing(true);
  const remove = () =>
    confirm({ title: t('gateway.removeTitle') }, () =>
      refetching(api.extensions.key(), client.extensions.setGateway({ gateway: null })),
    );
  return (
    <ListPanel
      title={t('gateway.title')}
      hint={t('gateway.hint')}
      add={gateway ? undefined : { label: t('gateway.set'), onClick: edit }}
    >
      <RecordTable
        rowKey="url"
        rows={gateway ? [gateway] : []}
        columns={useTargetColumns<Gateway>()}
        actions={() => <RowActions name={t('gateway.title')} onEdit={edit} onRemove={remove} />}
        empty={<p className="lz-no-records">{t('gateway.none')}</p>}
      />
      {editing && (
        <TargetDialog
          title={t('gateway.title')}
          value={gateway ?? { ...BLANK_TARGET, body: USUAL_BODY }}
          onSave={(saved) => client.extensions.setGateway({ gateway: saved })}
          onClose={() => setEditing(false)}
          below={
            <Form.Item name="body" label={t('gateway.body')} extra={t('gateway.bodyHint')} rules={[{ required: true }]}>
              <Input.TextArea className="lz-mono" rows={5} spellCheck={false} />
            </Form.Item>
          }
        />
      )}
    </ListPanel>
  );
}
