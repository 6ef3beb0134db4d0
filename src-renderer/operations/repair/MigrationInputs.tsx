import { ArrowRightOutlined } from '@ant-design/icons';
import { Form, Select } from 'antd';
import { mappingBetween } from '../../../src-main/core/actions/migrate.ts';
import type { Flow } from '../../../src-main/core/flow/flow.ts';
import { kindOf, nameOf } from '../../../src-main/core/flow/schema.ts';
import { Pill } from '../../shared/tags.tsx';
import { useT } from '../strings.ts';
import './repair.css';

export interface Migration {
  version: number;
  /** Only those that were chosen by hand. */
  statuses: Record<string, string>;
}

interface MigrationInputsProps {
  from: Flow | undefined;
  to: Flow | undefined;
  versions: number[];
  /** How many documents wait at a status. */
  waitingAt(status: string): number | undefined;
  value: Migration;
  onChange(value: Migration): void;
}

/** The version to move to, and what becomes of each status that is in use or that it lacks. */
export function MigrationInputs({ from, to, versions, waitingAt, value, onChange }: MigrationInputsProps) {
  const t = useT();
  const { version, statuses } = value;
  const mapping = from && to && mappingBetween(from, to, statuses);
  const asked = from?.file.statuses.filter(({ key }) => waitingAt(key) || !to?.status(key)) ?? [];
  return (
    <>
      <Form.Item label={t('versions.target')}>
        <Select
          aria-label={t('versions.target')}
          options={versions.map((one) => ({ value: one, label: t('versions.numbered', { version: one }) }))}
          value={version}
          onChange={(chosen) => onChange({ version: chosen, statuses: {} })}
        />
      </Form.Item>
      <Form.Item label={t('versions.mapping')} className="ops-wide">
        {asked.map((old) => {
          const counterpart = mapping?.get(old.key) ?? undefined;
          return (
            <div key={old.key} className="ops-mapping">
              <span>
                {nameOf(old)} {waitingAt(old.key) && <Pill tone="primary">{waitingAt(old.key)}</Pill>}
              </span>
              <ArrowRightOutlined aria-hidden />
              <Select
                aria-label={nameOf(old)}
                placeholder={t('versions.unmapped')}
                status={counterpart === undefined && waitingAt(old.key) ? 'error' : undefined}
                showSearch={{ optionFilterProp: 'label' }}
                options={to?.file.statuses
                  .filter((status) => kindOf(status) === kindOf(old))
                  .map((status) => ({ value: status.key, label: nameOf(status) }))}
                value={Object.hasOwn(statuses, old.key) ? statuses[old.key] : counterpart}
                onChange={(key: string) => onChange({ version, statuses: { ...statuses, [old.key]: key } })}
              />
            </div>
          );
        })}
      </Form.Item>
    </>
  );
}
