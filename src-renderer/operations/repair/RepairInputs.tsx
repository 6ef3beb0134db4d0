import { DatePicker, Form, Select } from 'antd';
import type { Dayjs } from 'dayjs';
import type { ReactNode } from 'react';
import type { Column } from '../../../src-main/core/fields/schema.ts';
import type { Flow } from '../../../src-main/core/flow/flow.ts';
import { nameOf } from '../../../src-main/core/flow/schema.ts';
import { CellInput } from '../../form/CellInput.tsx';
import { PeoplePicker } from '../../shared/pickers/PeoplePicker.tsx';
import { useTime } from '../../shared/time.ts';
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

const Labelled = ({ label, children }: { label: string; children: ReactNode }) => (
  <Form.Item label={label}>{children}</Form.Item>
);

/** What a repair asks for, in the workspace and in the stepper alike. */
export function RepairInputs({ action, flow, holders, isKnown, values, set }: RepairInputsProps) {
  const t = useT();
  const time = useTime();
  const is = (...actions: RepairProps['action'][]) => actions.includes(action);
  const fields = flow?.fields.filter(({ formula, type }) => !formula && type !== 'table') ?? [];
  const field = fields.find(({ key }) => key === values.field);
  const statusLabel = t(is('jump', 'reopen') ? 'repair.target' : is('cancel') ? 'repair.branch' : 'status');
  const fromLabel = t(is('cancel') ? 'repair.branchOf' : 'repair.from');
  const setUntil = (chosen: Dayjs | null) => {
    const minutes = chosen ? chosen.hour() * 60 + chosen.minute() : 0;
    set({ until: chosen ? time.startOfDay(chosen.format('YYYY-MM-DD')) + minutes * 60_000 : undefined });
  };

  return (
    <>
      {(is('jump', 'reopen', 'cancel') || (is('resend') && !isKnown)) && (
        <Labelled label={statusLabel}>
          <Select
            aria-label={statusLabel}
            showSearch={{ optionFilterProp: 'label' }}
            options={flow?.file.statuses
              .filter(({ kind }) => kind !== 'join')
              .map((status) => ({ value: status.key, label: nameOf(status) }))}
            value={values.status}
            onChange={(status) => set({ status })}
          />
        </Labelled>
      )}
      {is('transfer', 'cancel', 'handover') && !isKnown && (
        <Labelled label={fromLabel}>
          <HolderSelect label={fromLabel} among={holders} value={values.from} onChange={(from) => set({ from })} />
        </Labelled>
      )}
      {is('transfer', 'handover') && (
        <Labelled label={t('repair.to')}>
          <PeoplePicker
            aria-label={t('repair.to')}
            value={values.to?.[0]}
            onChange={(to) => set({ to: to ? [to] : [] })}
          />
        </Labelled>
      )}
      {is('jump', 'reopen') && (
        <Labelled label={t('repair.recipients')}>
          <PeoplePicker multiple aria-label={t('repair.recipients')} value={values.to} onChange={(to) => set({ to })} />
        </Labelled>
      )}
      {is('extend') && (
        <Labelled label={t('repair.until')}>
          <DatePicker
            className="lz-picker"
            aria-label={t('repair.until')}
            showTime
            format="YYYY-MM-DD HH:mm"
            onChange={setUntil}
          />
        </Labelled>
      )}
      {is('edit') && (
        <Labelled label={t('repair.field')}>
          <Select
            aria-label={t('repair.field')}
            showSearch={{ optionFilterProp: 'label' }}
            options={fields.map((one) => ({ value: one.key, label: nameOf(one) }))}
            value={values.field}
            onChange={(key) => set({ field: key, value: undefined })}
          />
        </Labelled>
      )}
      {field && (
        <Labelled key={field.key} label={t('repair.value')}>
          <CellInput
            aria-label={t('repair.value')}
            column={field as Column}
            value={values.value}
            onChange={(value) => set({ value })}
          />
        </Labelled>
      )}
    </>
  );
}
