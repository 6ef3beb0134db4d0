import { SwapOutlined } from '@ant-design/icons';
import { Form, type TableColumnsType } from 'antd';
import { useState } from 'react';
import type { ProxyWindow } from '../../src-main/core/directory/schema.ts';
import { client } from '../shared/api.ts';
import { useConfirm } from '../shared/confirm.ts';
import { DayRange } from '../shared/DayRange.tsx';
import { useDirectory, useNames } from '../shared/directory.ts';
import { FormDialog } from '../shared/FormDialog.tsx';
import { newId } from '../shared/ids.ts';
import { ListPanel } from '../shared/ListPanel.tsx';
import { PeoplePicker } from '../shared/pickers/PeoplePicker.tsx';
import { RecordTable } from '../shared/RecordTable.tsx';
import { RowActions } from '../shared/RowActions.tsx';
import { useSession } from '../shared/session.ts';
import { EmptyState } from '../shared/states.tsx';
import { useCommon } from '../shared/strings.ts';
import { PersonAvatar, Pill } from '../shared/tags.tsx';
import { useNow, useTime } from '../shared/time.ts';
import { shown } from './changes.ts';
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
    { title: t('proxy.person'), dataIndex: 'person', render: who },
    { title: t('proxy.proxy'), dataIndex: 'proxy', render: who },
    { title: common('days.first'), dataIndex: 'from', render: (from: number) => time.date(from) },
    { title: common('days.last'), dataIndex: 'to', render: (to: number) => time.date(to - 1) },
    { title: t('proxy.state'), render: state },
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

type Values = Pick<ProxyWindow, 'person' | 'proxy'> & { first: string; last: string };

function ProxyDialog({ window, onClose }: { window: Partial<ProxyWindow>; onClose(): void }) {
  const t = useT();
  const time = useTime();
  const now = useNow();
  const { admin } = useSession();
  const [form] = Form.useForm<Values>();
  const away = Form.useWatch('person', form);
  const { id = newId(), from = now, to = now + 1 } = window;
  const rules = [{ required: true, message: t('required') }];
  return (
    <FormDialog<Values>
      title={t(window.id ? 'proxy.edit' : 'proxy.add')}
      form={form}
      initial={{ person: window.person, proxy: window.proxy, first: time.date(from), last: time.date(to - 1) }}
      onSave={({ first, last, ...people }) =>
        shown(client.directory.saveProxy({ id, ...people, from: time.startOfDay(first), to: time.startOfDay(last, 1) }))
      }
      onClose={onClose}
    >
      <div className="lz-form-columns">
        <Form.Item name="person" label={t('proxy.person')} rules={rules}>
          <PeoplePicker disabled={!admin} />
        </Form.Item>
        <Form.Item name="proxy" label={t('proxy.proxy')} rules={rules}>
          <PeoplePicker except={away ? [away] : []} />
        </Form.Item>
      </div>
      <DayRange />
    </FormDialog>
  );
}
