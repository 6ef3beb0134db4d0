import { skipToken, useQuery } from '@tanstack/react-query';
import { Form } from 'antd';
import { useState } from 'react';
import { client } from '../../shared/api.ts';
import { PeoplePicker } from '../../shared/pickers/PeoplePicker.tsx';
import { useT } from '../strings.ts';
import { HolderSelect } from './HolderSelect.tsx';
import { RepairFrame } from './RepairFrame.tsx';

export function HandoverDialog({ onClose }: { onClose(): void }) {
  const t = useT();
  const [from, setFrom] = useState<string>();
  const [heir, setHeir] = useState<string>();
  // Not among the live queries: the list must not shrink under the repairs that are working through it.
  const { data, error } = useQuery({
    queryKey: ['holdings', from],
    queryFn: from === undefined ? skipToken : () => client.operations.holdings({ person: from }),
    staleTime: 'static',
    gcTime: 0,
  });
  const repairs =
    heir === undefined
      ? undefined
      : data?.instances.map((instance) => ({ action: 'handover' as const, instance, from, to: [heir] }));
  return (
    <RepairFrame action="handover" repairs={repairs} error={error} onClose={onClose}>
      <Form.Item label={t('handover.leaver')}>
        <HolderSelect label={t('handover.leaver')} value={from} onChange={setFrom} />
      </Form.Item>
      <Form.Item label={t('repair.to')}>
        <PeoplePicker aria-label={t('repair.to')} value={heir} onChange={setHeir} except={from ? [from] : []} />
      </Form.Item>
    </RepairFrame>
  );
}
