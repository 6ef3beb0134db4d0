import { Form } from 'antd';
import type { ProxyWindow } from '../../src-main/core/directory/schema.ts';
import { client } from '../shared/api.ts';
import { DayRange } from '../shared/DayRange.tsx';
import { FormDialog } from '../shared/FormDialog.tsx';
import { newId } from '../shared/ids.ts';
import { PeoplePicker } from '../shared/pickers/PeoplePicker.tsx';
import { useSession } from '../shared/session.ts';
import { useNow, useTime } from '../shared/time.ts';
import { shown } from './changes.ts';
import { useT } from './strings.ts';

type Values = Pick<ProxyWindow, 'person' | 'proxy'> & { first: string; last: string };

export function ProxyDialog({ window, onClose }: { window: Partial<ProxyWindow>; onClose(): void }) {
  const t = useT();
  const time = useTime();
  const now = useNow();
  const { admin } = useSession();
  const [form] = Form.useForm<Values>();
  const away = Form.useWatch('person', form);
  const { id = newId(), from = now, to = now + 1 } = window;
  const rules = [{ required: true }];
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
