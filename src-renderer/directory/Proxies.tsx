import { SwapOutlined } from '@ant-design/icons';
import type { TableColumnsType } from 'antd';
import { useState } from 'react';
import type { ProxyWindow } from '../../src-main/core/directory/schema.ts';
import { client } from '../shared/api.ts';
import { useConfirm } from '../shared/confirm.ts';
import { useDirectory, useNames } from '../shared/directory.ts';
import { ListPanel } from '../shared/ListPanel.tsx';
import { RecordTable } from '../shared/RecordTable.tsx';
import { RowActions } from '../shared/RowActions.tsx';
import { useSession } from '../shared/session.ts';
import { EmptyState } from '../shared/states.tsx';
import { useCommon } from '../shared/strings.ts';
import { PersonAvatar, Pill } from '../shared/tags.tsx';
import { useNow, useTime } from '../shared/time.ts';
import { shown } from './changes.ts';
import { ProxyDialog } from './ProxyDialog.tsx';
import { useT } from './strings.ts';

export function Proxies() {
  const t = useT();
  const common = useCommon();
  const time = useTime();
  const now = useNow();
  const names = useNames();
  const confirm = useConfirm();
  const { admin, person: me } = useSession();
  const [editing, setEditing] = useState<Partial<ProxyWindow>>();
  const proxies = useDirectory()
    .data.proxies.filter(({ person, proxy }) => admin || person === me || proxy === me)
    .sort((a, b) => b.to - a.to);

  const who = (id: string) => (
    <div className="lz-person">
      <PersonAvatar name={names.person(id)} size={32} />
      <div>
        <strong>{names.person(id)}</strong>
        <div className="lz-faint">{names.postOf(id)}</div>
      </div>
    </div>
  );
  function state({ from, to }: ProxyWindow) {
    if (to <= now) return <Pill>{t('proxy.over')}</Pill>;
    return from > now ? <Pill tone="info">{t('proxy.coming')}</Pill> : <Pill tone="success">{t('proxy.now')}</Pill>;
  }
  function actions(window: ProxyWindow) {
    const name = names.person(window.person);
    const title = t('proxy.removeTitle', { name, proxy: names.person(window.proxy) });
    const remove = () => confirm({ title }, () => shown(client.directory.removeProxy({ id: window.id })));
    return (
      (admin || window.person === me) && <RowActions name={name} onEdit={() => setEditing(window)} onRemove={remove} />
    );
  }
  const columns: TableColumnsType<ProxyWindow> = [
    { title: t('proxy.person'), width: '30%', dataIndex: 'person', render: who },
    { title: t('proxy.proxy'), dataIndex: 'proxy', render: who },
    { title: common('days.first'), width: 120, dataIndex: 'from', render: (from: number) => time.date(from) },
    { title: common('days.last'), width: 120, dataIndex: 'to', render: (to: number) => time.date(to - 1) },
    { title: t('proxy.state'), width: 110, render: state },
  ];

  return (
    <ListPanel
      title={t('proxy.title')}
      hint={t('proxy.hint')}
      add={{ label: t('proxy.add'), onClick: () => setEditing({ person: me ?? undefined }) }}
    >
      <RecordTable
        rows={proxies}
        rowKey="id"
        columns={columns}
        actions={actions}
        empty={<EmptyState icon={<SwapOutlined />} title={t('proxy.none')} />}
      />
      {editing && <ProxyDialog window={editing} onClose={() => setEditing(undefined)} />}
    </ListPanel>
  );
}
