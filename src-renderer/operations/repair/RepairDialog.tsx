import { UploadOutlined } from '@ant-design/icons';
import { useMutation } from '@tanstack/react-query';
import { Button, DatePicker, Form, Select, Upload } from 'antd';
import type { Dayjs } from 'dayjs';
import { type ReactNode, useState } from 'react';
import type { Column, FieldValue, Row } from '../../../src-main/core/fields/schema.ts';
import { nameOf } from '../../../src-main/core/flow/schema.ts';
import { CellInput } from '../../form/CellInput.tsx';
import { useFlow } from '../../instances/useFlow.ts';
import { client } from '../../shared/api.ts';
import { PeoplePicker } from '../../shared/pickers/PeoplePicker.tsx';
import { useTime } from '../../shared/time.ts';
import { useT } from '../strings.ts';
import { HolderSelect } from './HolderSelect.tsx';
import type { Repair, RepairAction, Target } from './plan.ts';
import { RepairFrame } from './RepairFrame.tsx';

export interface RepairProps {
  action: Exclude<RepairAction, 'migrate'> | 'replaceFile';
  targets: Target[];
  /** Who holds the targets now, where the targets do not name one. */
  holders?: string[];
}

interface Values {
  from?: string;
  to?: string[];
  status?: string;
  until?: number;
  field?: string;
  value?: Exclude<FieldValue, Row[]>;
  file?: { name: string; content: string };
}

/** Nothing while something that the action needs is still to be chosen. */
function repairOf(action: RepairProps['action'], target: Target, values: Values): Repair | undefined {
  const { instance, item, from = values.from } = target;
  const { status, until, field, value = null, file } = values;
  const to = values.to?.length ? values.to : undefined;
  switch (action) {
    case 'transfer':
      return from && to ? { action, instance, status: target.status, from, to } : undefined;
    case 'handover':
      return from && to ? { action, instance, from, to } : undefined;
    case 'resend':
      return { action, instance, status: target.status ?? status, from, to };
    case 'jump':
    case 'reopen':
      return status ? { action, instance, item, status, to } : undefined;
    case 'cancel':
      return status ? { action, instance, status, from } : undefined;
    case 'extend':
      return until ? { action, instance, status: target.status, until } : undefined;
    case 'edit':
      return field ? { action, instance, fields: { [field]: value } } : undefined;
    case 'replaceFile':
      return file && { action: 'edit', instance, attachments: [{ ...file, replaces: target.attachment }] };
    default:
      return { action, instance };
  }
}

const Labelled = ({ label, children }: { label: string; children: ReactNode }) => (
  <Form.Item label={label}>{children}</Form.Item>
);

/** Statuses and fields are offered from the first target's flow. The preview tells where another lacks them. */
export function RepairDialog({ action, targets, holders, onClose }: RepairProps & { onClose(): void }) {
  const t = useT();
  const time = useTime();
  const flow = useFlow(targets[0]).data;
  const [values, setValues] = useState<Values>(
    action === 'transfer' && holders?.length === 1 ? { from: holders[0] } : {},
  );
  const set = (change: Values) => setValues((current) => ({ ...current, ...change }));
  const upload = useMutation({
    mutationFn: async (file: File) => ({ name: file.name, content: (await client.files.upload({ file })).content }),
    onSuccess: (file) => set({ file }),
  });
  const repairs = targets.map((target) => repairOf(action, target, values));
  const is = (...actions: RepairProps['action'][]) => actions.includes(action);
  const isKnown = targets.every(({ from }) => from !== undefined);
  const fields = flow?.fields.filter(({ formula, type }) => !formula && type !== 'table') ?? [];
  const field = fields.find(({ key }) => key === values.field);
  const statusLabel = t(is('jump', 'reopen') ? 'repair.target' : is('cancel') ? 'repair.branch' : 'status');
  const fromLabel = t(is('cancel') ? 'repair.branchOf' : 'repair.from');
  const setUntil = (chosen: Dayjs | null) => {
    const minutes = chosen ? chosen.hour() * 60 + chosen.minute() : 0;
    set({ until: chosen ? time.startOfDay(chosen.format('YYYY-MM-DD')) + minutes * 60_000 : undefined });
  };

  return (
    <RepairFrame
      action={action}
      repairs={repairs.every((repair) => repair !== undefined) ? repairs : undefined}
      error={upload.error}
      onClose={onClose}
    >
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
      {is('transfer', 'cancel') && !isKnown && (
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
      {is('replaceFile') && (
        <Form.Item>
          <Upload
            showUploadList={false}
            beforeUpload={(file) => {
              upload.mutate(file);
              return false;
            }}
          >
            <Button icon={<UploadOutlined aria-hidden />} loading={upload.isPending}>
              {values.file?.name ?? t('repair.file')}
            </Button>
          </Upload>
        </Form.Item>
      )}
    </RepairFrame>
  );
}
