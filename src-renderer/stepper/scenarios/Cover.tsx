import { LoadingOutlined, ThunderboltOutlined } from '@ant-design/icons';
import { useMutation } from '@tanstack/react-query';
import { Alert, Button } from 'antd';
import type { ReactNode } from 'react';
import type { FlowFile } from '../../../src-main/core/flow/schema.ts';
import type { Coverage } from '../../../src-main/core/proof/types.ts';
import { ErrorAlert } from '../../shared/errors.tsx';
import { useCommon } from '../../shared/strings.ts';
import { useSearch } from '../proof/useSearch.ts';
import { useStepping } from '../sandbox/store.ts';
import { useT } from '../strings.ts';
import { keep, suiteOf } from './keeping.ts';
import { disposalNames } from './names.ts';

/** Writes and keeps scenarios that take every disposal. `children` are the buttons beside its own. */
export function Cover({ flows: [flow, ...others], children }: { flows: FlowFile[]; children: ReactNode }) {
  const t = useT();
  const common = useCommon();
  const { flowKey, stage } = useStepping();
  const { search, start, cancel } = useSearch('cover');
  const { directory, timeZone } = stage.setup;
  const save = useMutation({
    mutationFn: async ({ scenarios }: Coverage) =>
      scenarios.length > 0 && keep(flowKey, suiteOf(stage.setup, scenarios)),
  });
  if (!flow) return null;
  const missed = search.status === 'done' ? flow.disposals.filter(({ key }) => search.result.missed.includes(key)) : [];

  return (
    <>
      <div className="lz-row">
        <Button
          type="primary"
          icon={<ThunderboltOutlined aria-hidden />}
          disabled={search.status === 'running' || save.isPending}
          onClick={() => start({ flow, others, directory, timeZone, now: stage.clock }, save.mutate)}
        >
          {t('cover.button')}
        </Button>
        {children}
      </div>
      {search.status === 'running' && (
        <Alert
          showIcon
          icon={<LoadingOutlined aria-hidden />}
          title={t('cover.progress', { count: search.progress.states })}
          action={
            <Button size="small" onClick={cancel}>
              {common('cancel')}
            </Button>
          }
        />
      )}
      {missed.length > 0 && (
        <Alert
          type="warning"
          showIcon
          title={t('cover.missed', { names: disposalNames(flow, missed, common('separator')) })}
        />
      )}
      <ErrorAlert error={search.status === 'failed' ? search.error : save.error} />
    </>
  );
}
