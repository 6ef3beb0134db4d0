import { Form, Select } from 'antd';
import { mappingBetween } from '../../../src-main/core/actions/migrate.ts';
import type { Command, REPAIRS } from '../../../src-main/core/command.ts';
import type { Flow } from '../../../src-main/core/flow/flow.ts';
import { kindOf, nameOf } from '../../../src-main/core/flow/schema.ts';
import type { DocumentView } from '../../../src-main/core/view/types.ts';
import { useDirectory, useNames } from '../../shared/directory.ts';
import { FormDialog } from '../../shared/FormDialog.tsx';
import { PeoplePicker } from '../../shared/pickers/PeoplePicker.tsx';
import { useCommon } from '../../shared/strings.ts';
import { useNow } from '../../shared/time.ts';
import { useStepping } from '../sandbox/store.ts';
import { useT } from '../strings.ts';
import { FieldsDialog } from './FieldsDialog.tsx';
import { DAY, TimeItem } from './TimeItem.tsx';

export type Repair = (typeof REPAIRS)[number];

type Values = Pick<Command, 'status' | 'until' | 'from' | 'version' | 'statuses' | 'fields'> & {
  heir?: string;
  to?: string[];
};

const optionsOf = (statuses: { key: string }[]) =>
  statuses.map((status) => ({ value: status.key, label: nameOf(status) }));

/** One of an admin's repairs, made as the actor if they are an admin, and otherwise as the sandbox's first. */
export function RepairDialog({ action, id, onClose }: { action: Repair; id: string; onClose(): void }) {
  const t = useT();
  const common = useCommon();
  const names = useNames();
  const directory = useDirectory();
  const now = useNow();
  const { sandbox, stage, actor, submit } = useStepping();
  const view = sandbox.view(id);
  const flow = view && sandbox.flowOf(view);
  if (!view || !flow) return null;
  const { admins } = stage.setup;
  const admin = admins.includes(actor) ? actor : (admins[0] ?? actor);
  const title = common(`action.${action}`);
  const repair = ({ heir, to, ...values }: Values) =>
    submit({
      id: action,
      action,
      actor: admin,
      instance: id,
      ...values,
      to: heir ? [heir] : to?.length ? to : undefined,
      opinion: t('repair.reason'),
    });
  const dialog = { title, okText: title, onClose };
  if (action === 'edit')
    return <FieldsDialog {...dialog} view={view} flow={flow} onSave={(fields) => repair({ fields })} />;

  const required = [{ required: true, message: t('required') }];
  const latest = sandbox.workspace.world().flow(view.flow)?.version ?? 1;
  const initial = {
    version: latest === view.version ? undefined : latest,
    until: now + DAY,
    from: view.todo[0]?.person,
  };
  return (
    <FormDialog<Values> {...dialog} width={460} initial={initial} onSave={repair}>
      {action === 'extend' && <TimeItem name="until" label={t('repair.until')} />}
      {action === 'reopen' && (
        <>
          <Form.Item name="status" label={t('repair.status')} rules={required}>
            <Select
              options={optionsOf(flow.file.statuses.filter((status) => ['start', 'task'].includes(kindOf(status))))}
            />
          </Form.Item>
          <Form.Item name="to" label={t('repair.to')} extra={t('repair.toHint')}>
            <PeoplePicker multiple />
          </Form.Item>
        </>
      )}
      {action === 'handover' && (
        <>
          <Form.Item name="from" label={t('repair.from')} rules={required}>
            <Select
              showSearch={{ optionFilterProp: 'label' }}
              options={directory.people.map((one) => ({
                value: one.id,
                label: `${one.name} · ${names.postOf(one.id)}`,
              }))}
            />
          </Form.Item>
          <Form.Item name="heir" label={t('repair.to')} rules={required}>
            <PeoplePicker secrecy={view.secrecy} />
          </Form.Item>
        </>
      )}
      {action === 'migrate' && <Migration view={view} flow={flow} latest={latest} />}
    </FormDialog>
  );
}

function Migration({ view, flow, latest }: { view: DocumentView; flow: Flow; latest: number }) {
  const t = useT();
  const { sandbox } = useStepping();
  const version = Form.useWatch<number | undefined>('version');
  const target = version === undefined ? undefined : sandbox.flowOf({ flow: view.flow, version });
  const versions = Array.from({ length: latest }, (_, index) => latest - index).filter((one) => one !== view.version);
  const unmatched = target ? [...mappingBetween(flow, target)].filter(([, counterpart]) => counterpart === null) : [];
  return (
    <>
      <Form.Item
        name="version"
        label={t('setup.version')}
        extra={versions.length === 0 && t('repair.oneVersion')}
        rules={[{ required: true, message: t('required') }]}
      >
        <Select options={versions.map((value) => ({ value, label: t('version', { version: value }) }))} />
      </Form.Item>
      {unmatched.map(([key]) => (
        <Form.Item
          key={key}
          name={['statuses', key]}
          label={t('repair.becomes', { name: flow.nameOf(key) })}
          preserve={false}
        >
          <Select allowClear options={optionsOf(target?.file.statuses ?? [])} />
        </Form.Item>
      ))}
    </>
  );
}
