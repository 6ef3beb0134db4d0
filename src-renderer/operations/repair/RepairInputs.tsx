import { Form, Select } from 'antd';
import type { Column } from '../../../src-main/core/fields/schema.ts';
import type { Flow } from '../../../src-main/core/flow/flow.ts';
import { nameOf } from '../../../src-main/core/flow/schema.ts';
import { CellInput } from '../../form/CellInput.tsx';
import { InstantPicker } from '../../shared/pickers/InstantPicker.tsx';
import { PeoplePicker } from '../../shared/pickers/PeoplePicker.tsx';
import { useT } from '../strings.ts';
import type { RepairProps, Values } from './commands.ts';
import { HolderSelect } from './HolderSelect.tsx';

interface RepairInputsProps extends Omit<RepairProps, 'targets'> {
  flow: Flow | undefined;
  /** Whose work is to be mended is known already, so it is not asked. */
  isKnown?: boolean;
  values: Values;
  set(change: Values): void;
}

/** What a repair asks for, in the workspace and in the stepper alike. */
export function RepairInputs({ action, flow, holders, isKnown, values, set }: RepairInputsProps) {
  const t = useT();
  const is = (...actions: RepairProps['action'][]) => actions.includes(action);
  const fields = flow?.fields.filter(({ formula, type }) => !formula && type !== 'table') ?? [];
  const field = fields.find(({ key }) => key === values.field);
  const statusLabel = t(is('jump', 'reopen') ? 'repair.target' : is('cancel') ? 'repair.branch' : 'status');
  const fromLabel = t(is('cancel') ? 'repair.branchOf' : 'repair.from');

  return (
    <>
      {(is('jump', 'reopen', 'cancel') || (is('resend') && !isKnown)) && (
        <Form.Item label={statusLabel}>
          <Select
            aria-label={statusLabel}
            allowClear={is('resend')}
            placeholder={is('resend') && t('repair.anywhere')}
            showSearch={{ optionFilterProp: 'label' }}
            options={flow?.file.statuses
              .filter(({ kind }) => kind !== 'join')
              .map((status) => ({ value: status.key, label: nameOf(status) }))}
            value={values.status}
            onChange={(status) => set({ status })}
          />
        </Form.Item>
      )}
      {is('transfer', 'cancel', 'handover') && !isKnown && (
        <Form.Item label={fromLabel}>
          <HolderSelect label={fromLabel} among={holders} value={values.from} onChange={(from) => set({ from })} />
        </Form.Item>
      )}
      {is('transfer', 'handover') && (
        <Form.Item label={t('repair.to')}>
          <PeoplePicker
            aria-label={t('repair.to')}
            value={values.to?.[0]}
            onChange={(to) => set({ to: to ? [to] : [] })}
          />
        </Form.Item>
      )}
      {is('jump', 'reopen') && (
        <Form.Item label={t('repair.recipients')}>
          <PeoplePicker multiple aria-label={t('repair.recipients')} value={values.to} onChange={(to) => set({ to })} />
        </Form.Item>
      )}
      {is('extend') && (
        <Form.Item label={t('repair.until')}>
          <InstantPicker aria-label={t('repair.until')} value={values.until} onChange={(until) => set({ until })} />
        </Form.Item>
      )}
      {is('edit') && (
        <Form.Item label={t('repair.field')}>
          <Select
            aria-label={t('repair.field')}
            showSearch={{ optionFilterProp: 'label' }}
            options={fields.map((one) => ({ value: one.key, label: nameOf(one) }))}
            value={values.field}
            onChange={(key) => set({ field: key, value: undefined })}
          />
        </Form.Item>
      )}
      {field && (
        <Form.Item key={field.key} label={t('repair.value')}>
          <CellInput
            aria-label={t('repair.value')}
            column={field as Column}
            value={values.value}
            onChange={(value) => set({ value })}
          />
        </Form.Item>
      )}
    </>
  );
}
