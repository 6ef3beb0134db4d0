import { useMutation, useQuery } from '@tanstack/react-query';
import { Alert, Button } from 'antd';
import { client, type Outputs } from '../../shared/api.ts';
import { Dialog } from '../../shared/Dialog.tsx';
import { ErrorAlert } from '../../shared/errors.tsx';
import { useLanguage } from '../../shared/preferences.ts';
import { Loaded } from '../../shared/states.tsx';
import { Pill } from '../../shared/tags.tsx';
import { useT } from '../strings.ts';

const LISTED = 200;
const TONES = { missing: 'danger', altered: 'danger', orphaned: 'warning' } as const;

function Findings({ instances, problems }: Outputs['workspace']['verify']) {
  const t = useT();
  const language = useLanguage();
  if (problems.length === 0) return <Alert type="success" showIcon title={t('check.sound', { count: instances })} />;
  return (
    <>
      <Alert type="error" showIcon title={t('check.unsound', { count: problems.length })} />
      <ul className="zone-differences zone-report">
        {problems.slice(0, LISTED).map(({ instance, message, words, file }) => (
          <li key={`${instance} ${message}`} title={file?.path}>
            {file && <Pill tone={TONES[file.fault]}>{t(`check.${file.fault}`)}</Pill>}
            <span className={file ? 'zone-name' : 'lz-prose'}>
              {file?.name ?? [instance, words[language]].filter(Boolean).join(': ')}
            </span>
            {file && (
              <span className="zone-facts lz-faint">
                {file.zone === 'store' ? 'Store' : t(`zone.${file.zone}`)} · <code>{file.content.slice(0, 12)}</code>
              </span>
            )}
          </li>
        ))}
      </ul>
    </>
  );
}

export function CheckDialog({ onClose }: { onClose(): void }) {
  const t = useT();
  const check = useQuery({ queryKey: ['check'], queryFn: () => client.workspace.verify(), gcTime: 0, retry: false });
  const repair = useMutation({ mutationFn: () => client.upkeep.repair() });
  const repaired = repair.data;
  const canRepair = !repaired && check.data?.problems.some(({ invariant }) => invariant === 6);
  const footer = (
    <>
      <Button onClick={onClose}>{t('close')}</Button>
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
