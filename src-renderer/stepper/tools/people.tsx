import { Form, Select, Switch } from 'antd';
import { dequal } from 'dequal';
import type { Person } from '../../../src-main/core/directory/schema.ts';
import { useDirectory, useNames } from '../../shared/directory.ts';
import { FormDialog } from '../../shared/FormDialog.tsx';
import { PeoplePicker } from '../../shared/pickers/PeoplePicker.tsx';
import { UnitPicker } from '../../shared/pickers/UnitPicker.tsx';
import { SECRECY_LEVELS, useSecrecyName } from '../../shared/tags.tsx';
import { useNow, useTime } from '../../shared/time.ts';
import { useStepping } from '../sandbox/store.ts';
import { useT } from '../strings.ts';
import { DAY, TimeItem } from './TimeItem.tsx';

type Values = Pick<Person, 'id' | 'active' | 'clearance' | 'manager' | 'groups'> & { unit?: string; roles: string[] };

const valuesOf = ({ id, active, clearance, manager, groups, posts: [main] }: Person): Values => ({
  id,
  active,
  clearance,
  manager,
  groups,
  unit: main?.unit,
  roles: main?.roles ?? [],
});

const tagsOf = (names: string[]) => [...new Set(names)].map((value) => ({ value }));

export function PersonDialog({ onClose }: { onClose(): void }) {
  const t = useT();
  const names = useNames();
  const secrecyName = useSecrecyName();
  const directory = useDirectory();
  const { actor, take } = useStepping();
  const [form] = Form.useForm<Values>();
  const first = directory.person(actor);

  async function save({ id, unit, roles, ...rest }: Values) {
    const before = directory.person(id);
    if (!before) return;
    const [main, ...others] = before.posts;
    const posts = JSON.parse(JSON.stringify([{ ...main, unit, roles }, ...others]));
    const changed = Object.entries({ ...rest, posts }).filter(
      ([key, value]) => value !== undefined && !dequal(before[key as keyof Person], value),
    );
    if (changed.length > 0) await take({ person: { id, ...Object.fromEntries(changed) } });
  }

  function choose(id: string) {
    const person = directory.person(id);
    if (person) form.setFieldsValue(valuesOf(person));
  }

  return (
    <FormDialog
      title={t('tools.person')}
      form={form}
      initial={first ? valuesOf(first) : {}}
      onSave={save}
      onClose={onClose}
    >
      <Form.Item name="id" label={t('person.who')} rules={[{ required: true }]}>
        <Select
          showSearch={{ optionFilterProp: 'label' }}
          options={directory.people.map(({ id, name }) => ({ value: id, label: `${name} · ${names.postOf(id)}` }))}
          onChange={choose}
        />
      </Form.Item>
      <div className="stepper-pairs">
        <Form.Item name="active" label={t('person.active')}>
          <Switch />
        </Form.Item>
        <Form.Item name="clearance" label={t('person.clearance')}>
          <Select options={SECRECY_LEVELS.map((value) => ({ value, label: secrecyName(value) }))} />
        </Form.Item>
        <Form.Item name="unit" label={t('person.unit')}>
          <UnitPicker />
        </Form.Item>
        <Form.Item name="manager" label={t('person.manager')}>
          <PeoplePicker allowClear={false} />
        </Form.Item>
        <Form.Item name="roles" label={t('person.roles')}>
          <Select
            mode="tags"
            options={tagsOf(directory.people.flatMap(({ posts }) => posts.flatMap(({ roles }) => roles)))}
          />
        </Form.Item>
        <Form.Item name="groups" label={t('person.groups')}>
          <Select mode="tags" options={tagsOf(directory.people.flatMap(({ groups }) => groups))} />
        </Form.Item>
      </div>
    </FormDialog>
  );
}

export function ProxyDialog({ onClose }: { onClose(): void }) {
  const t = useT();
  const now = useNow();
  const time = useTime();
  const { actor, take } = useStepping();
  const required = [{ required: true }];
  return (
    <FormDialog<{ person: string; proxy: string; until: number }>
      width={440}
      title={t('tools.proxy')}
      initial={{ person: actor, until: now + 7 * DAY }}
      onSave={({ person, proxy, until }) =>
        take({ proxy: { person, proxy, from: time.iso(now), to: time.iso(until) } })
      }
      onClose={onClose}
    >
      <Form.Item name="person" label={t('person.away')} rules={required}>
        <PeoplePicker />
      </Form.Item>
      <Form.Item name="proxy" label={t('person.proxy')} rules={required}>
        <PeoplePicker />
      </Form.Item>
      <TimeItem name="until" label={t('person.until')} />
    </FormDialog>
  );
}
