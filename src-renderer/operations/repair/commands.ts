import type { FieldValue, Row } from '../../../src-main/core/fields/schema.ts';
import type { Repair, RepairAction, Target } from './plan.ts';

export interface RepairProps {
  action: Exclude<RepairAction, 'migrate'> | 'replaceFile';
  targets: Target[];
  /** Who holds the targets now, where the targets do not name one. */
  holders?: string[];
}

/** What an admin has filled in. */
export interface Values {
  from?: string;
  to?: string[];
  status?: string;
  until?: number;
  field?: string;
  value?: Exclude<FieldValue, Row[]>;
  file?: { name: string; content: string };
}

/** Nothing while something that the action needs is still to be chosen. */
export function repairOf(
  action: RepairProps['action'],
  target: Omit<Target, 'flow' | 'version'>,
  values: Values,
): Repair | undefined {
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
