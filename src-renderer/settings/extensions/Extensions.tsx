import { useQuery } from '@tanstack/react-query';
import { Form, Input, type TableColumnsType } from 'antd';
import { useState } from 'react';
import { keySchema } from '../../../src-main/core/names.ts';
import { api, client, type Outputs } from '../../shared/api.ts';
import { useConfirm } from '../../shared/confirm.ts';
import { ListPanel } from '../../shared/ListPanel.tsx';
import { RecordTable } from '../../shared/RecordTable.tsx';
import { RowActions } from '../../shared/RowActions.tsx';
import { Loaded } from '../../shared/states.tsx';
import { useCommon } from '../../shared/strings.ts';
import { Pill } from '../../shared/tags.tsx';
import { refetching } from '../changes.ts';
import { useT } from '../strings.ts';
import { BLANK_TARGET, TargetDialog } from './TargetDialog.tsx';

type Listed = Outputs['extensions']['list'];
type Endpoint = Listed['endpoints'][number];
type Gateway = NonNullable<Listed['gateway']>;
type Module = Listed['modules'][number];

const USUAL_BODY = '{\n  "mobile": "{mobile}",\n  "content": "{text}"\n}';

export function Extensions() {
  const query = useQuery(api.extensions.list.queryOptions());
  return (
    <Loaded query={query}>
      {(listed) => (
        <div className="lz-stack">
          <Endpoints {...listed} />
          <Modules {...listed} />
          <TextGateway {...listed} />
        </div>
      )}
    </Loaded>
  );
}

function useTargetColumns<Row extends Endpoint | Gateway>(): TableColumnsType<Row> {
  const t = useT();
  const common = useCommon();
  return [
    { title: t('extensions.url'), ellipsis: true, render: ({ url }: Row) => <span className="lz-mono">{url}</span> },
    {
      title: t('extensions.headers'),
      width: 200,
      render: ({ headers }: Row) => Object.keys(headers).join(common('separator')),
    },
    {
      title: t('extensions.timeLimit'),
      width: 100,
      render: (row: Row) => `${row.timeLimit} ${t('extensions.second')}`,
    },
  ];
}

function Endpoints({ endpoints, modules }: Listed) {
  const t = useT();
  const confirm = useConfirm();
  const [editing, setEditing] = useState<Endpoint>();
  const remove = (name: string) =>
    confirm({ title: t('extensions.removeTitle', { name }), content: t('extensions.removeHint') }, () =>
      refetching(api.extensions.key(), client.extensions.removeEndpoint({ name })),
    );
  async function validator(_: unknown, name: string) {
    if (editing?.name) return;
    if (!keySchema.safeParse(name).success) throw new Error(t('extensions.badName'));
    if ([...endpoints, ...modules].some((one) => one.name === name)) throw new Error(t('extensions.taken'));
  }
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
          above={
            <Form.Item name="name" label={t('extensions.name')} required rules={[{ validator }]}>
              <Input disabled={editing.name !== ''} />
            </Form.Item>
          }
        />
      )}
    </ListPanel>
  );
}

function Modules({ modules }: Listed) {
  const t = useT();
  const state = ({ name, state }: Module) => (
    <div className="lz-row">
      <Pill tone={state === 'trusted' ? 'success' : 'warning'}>{t(`extensions.${state}`)}</Pill>
      {state !== 'trusted' && <code className="lz-mono">liuzhuan extension trust {name}</code>}
    </div>
  );
  return (
    <ListPanel title={t('extensions.modules')} hint={t('extensions.modulesHint')}>
      <RecordTable
        rowKey="name"
        rows={modules}
        columns={[
          { title: t('extensions.name'), width: 200, dataIndex: 'name' },
          { title: t('extensions.state'), render: state },
          {
            title: 'SHA-256',
            width: 180,
            render: (row: Module) => <span className="lz-mono">{row.sha256.slice(0, 16)}</span>,
          },
        ]}
        empty={
          <p className="lz-no-records">
            {t('extensions.noModules')} <code className="lz-mono">liuzhuan extension install FILE</code>
          </p>
        }
      />
    </ListPanel>
  );
}

function TextGateway({ gateway }: Listed) {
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
            <Form.Item
              name="body"
              label={t('gateway.body')}
              extra={t('gateway.bodyHint')}
              rules={[{ required: true, message: t('required') }]}
            >
              <Input.TextArea className="lz-mono" rows={5} spellCheck={false} />
            </Form.Item>
          }
        />
      )}
    </ListPanel>
  );
}
