import { useMutation, useQuery } from '@tanstack/react-query';
import { Alert, Button } from 'antd';
import { client } from '../../shared/api.ts';
import { Dialog } from '../../shared/Dialog.tsx';
import { ErrorAlert } from '../../shared/errors.tsx';
import { Loaded } from '../../shared/states.tsx';
import { useCommon } from '../../shared/strings.ts';
import { useT } from '../strings.ts';
import { Findings } from './Findings.tsx';

export function CheckDialog({ onClose }: { onClose(): void }) {
  const t = useT();
  const common = useCommon();
  const check = useQuery({ queryKey: ['check'], queryFn: () => client.workspace.verify(), gcTime: 0, retry: false });
  const repair = useMutation({ mutationFn: () => client.upkeep.repair() });
  const repaired = repair.data;
  const canRepair = !repaired && check.data?.problems.some(({ invariant }) => invariant === 6);
  const footer = (
    <>
      <Button onClick={onClose}>{common('close')}</Button>
      <Button type="primary" disabled={!canRepair} loading={repair.isPending} onClick={() => repair.mutate()}>
        {t('check.repair')}
      </Button>
    </>
  );
  return (
    <Dialog atTop width={640} title={t('check.title')} footer={footer} onCancel={onClose}>
      <div className="lz-stack">
        <div className="lz-soft">{t('check.hint')}</div>
        {repaired && (
          <Alert
            type="info"
            showIcon
            title={t('check.repaired', { restored: repaired.restored, setAside: repaired.setAside })}
            description={repaired.setAside > 0 && <code className="lz-prose">{repaired.folder}</code>}
          />
        )}
        <Loaded query={check}>{(found) => <Findings {...(repaired ?? found)} />}</Loaded>
        {repaired?.problems.some(({ file }) => file) && <div className="lz-soft">{t('check.lost')}</div>}
        <ErrorAlert error={repair.error} />
      </div>
    </Dialog>
  );
}
