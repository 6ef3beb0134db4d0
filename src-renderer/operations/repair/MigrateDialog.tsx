import { useState } from 'react';
import { useFlow } from '../../instances/useFlow.ts';
import type { Outputs } from '../../shared/api.ts';
import { type Migration, MigrationInputs } from './MigrationInputs.tsx';
import { RepairFrame } from './RepairFrame.tsx';

export type Outdated = Outputs['operations']['outdated']['items'][number];

export function MigrateDialog({ group, onClose }: { group: Outdated; onClose(): void }) {
  const [migration, setMigration] = useState<Migration>({ version: group.current, statuses: {} });
  const from = useFlow(group);
  const to = useFlow({ flow: group.flow, version: migration.version });
  return (
    <RepairFrame
      action="migrate"
      repairs={
        from.data && to.data && group.instances.map((instance) => ({ action: 'migrate', instance, ...migration }))
      }
      error={from.error ?? to.error}
      onClose={onClose}
    >
      <MigrationInputs
        from={from.data}
        to={to.data}
        versions={Array.from({ length: group.current - group.version }, (_, index) => group.current - index)}
        waitingAt={(key) => group.statuses.find(({ status }) => status === key)?.count}
        value={migration}
        onChange={setMigration}
      />
    </RepairFrame>
  );
}
