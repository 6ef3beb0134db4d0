import { ArrowRightOutlined } from '@ant-design/icons';
import { Form, Select } from 'antd';
import { useState } from 'react';
import { mappingBetween } from '../../../src-main/core/actions/migrate.ts';
import { kindOf, nameOf } from '../../../src-main/core/flow/schema.ts';
import { useFlow } from '../../instances/useFlow.ts';
import type { Outputs } from '../../shared/api.ts';
import { Pill } from '../../shared/tags.tsx';
import { useT } from '../strings.ts';
import { RepairFrame } from './RepairFrame.tsx';

export type Outdated = Outputs['operations']['outdated']['items'][number];

export function MigrateDialog({ group, onClose }: { group: Outdated; onClose(): void }) {
  const t = useT();
  const [version, setVersion] = useState(group.current);
  const [statuses, setStatuses] = useState<Record<string, string>>({});
  const from = useFlow(group);
  const to = useFlow({ flow: group.flow, version });
  const mapping = from.data && to.data && mappingBetween(from.data, to.data, statuses);
  const waitingAt = (key: string) => group.statuses.find(({ status }) => status === key)?.count;
  const asked = from.data?.file.statuses.filter(({ key }) => waitingAt(key) || !to.data?.status(key)) ?? [];
  const newer = Array.from({ length: group.current - group.version }, (_, index) => group.current - index);

  return (
    <RepairFrame
      action="migrate"
      repairs={mapping && group.instances.map((instance) => ({ action: 'migrate', instance, version, statuses }))}
      error={from.error ?? to.error}
      onClose={onClose}
    >
      <Form.Item label={t('versions.target')}>
        <Select
          aria-label={t('versions.target')}
          options={newer.map((value) => ({ value, label: t('versions.numbered', { version: value }) }))}
          value={version}
          onChange={(chosen) => {
            setVersion(chosen);
            setStatuses({});
          }}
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
                options={to.data?.file.statuses
                  .filter((status) => kindOf(status) === kindOf(old))
                  .map((status) => ({ value: status.key, label: nameOf(status) }))}
                value={Object.hasOwn(statuses, old.key) ? statuses[old.key] : counterpart}
                onChange={(key: string) => setStatuses({ ...statuses, [old.key]: key })}
              />
            </div>
          );
        })}
      </Form.Item>
    </RepairFrame>
  );
}
