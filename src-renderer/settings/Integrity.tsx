import { useMutation } from '@tanstack/react-query';
import { Button } from 'antd';
import { client } from '../shared/api.ts';
import { ErrorAlert } from '../shared/errors.tsx';
import { Panel } from '../shared/Page.tsx';
import { Findings } from '../zones/upkeep/Findings.tsx';
import { useT } from './strings.ts';

export function Integrity() {
  const t = useT();
  const verify = useMutation({ mutationFn: () => client.workspace.verify() });
  return (
    <Panel title={t('workspace.verifyTitle')}>
      <div className="lz-stack">
        <div className="lz-soft">{t('workspace.verifyHint')}</div>
        <div>
          <Button loading={verify.isPending} onClick={() => verify.mutate()}>
            {t('workspace.verify')}
          </Button>
        </div>
        <ErrorAlert error={verify.error} />
        {verify.data && <Findings {...verify.data} />}
      </div>
    </Panel>
  );
}
