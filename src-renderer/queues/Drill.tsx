import { CaretRightOutlined, StopOutlined } from '@ant-design/icons';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Button, Segmented, Switch } from 'antd';
import { useState } from 'react';
import { api, client, type Outputs, queryClient } from '../shared/api.ts';
import { useShowError } from '../shared/errors.tsx';
import { figure } from './figures.ts';
import { useT } from './strings.ts';

const FAULTS = ['database', 'zones', 'gateway'] as const;
const SECONDS = 60;
const FULL_SPEED = 0;
const RATES = [5, 100, FULL_SPEED];

/** The sample's load generator and fault switches. `now` is the engine's time. */
export function Drill({ now }: { now: number }) {
  const t = useT();
  const [rate, setRate] = useState(5);
  const { data: drill } = useQuery(api.drill.get.queryOptions({ refetchInterval: 1_000 }));
  const change = useMutation({
    mutationFn: (call: () => Promise<Outputs['drill']['get']>) => call(),
    onSuccess: (state) => queryClient.setQueryData(api.drill.get.queryKey(), state),
    onError: useShowError(),
  });
  const run = drill?.run;
  const toggle = () => client.drill.setLoad({ load: run ? null : { seconds: SECONDS, rate: rate || undefined } });
  return (
    <section className="lz-panel drill" aria-label={t('drill.title')}>
      <div className="lz-row">
        <h2>{t('drill.load')}</h2>
        <Segmented
          size="small"
          aria-label={t('rate')}
          disabled={Boolean(run)}
          options={RATES.map((value) => ({ value, label: value ? t('perSecond', { rate: value }) : t('drill.full') }))}
          value={run ? (run.rate ?? FULL_SPEED) : rate}
          onChange={setRate}
        />
        <Button
          size="small"
          type={run ? 'default' : 'primary'}
          icon={run ? <StopOutlined aria-hidden /> : <CaretRightOutlined aria-hidden />}
          disabled={!drill || change.isPending}
          onClick={() => change.mutate(toggle)}
        >
          {t(run ? 'drill.stop' : 'drill.start')}
        </Button>
        <span className="lz-faint lz-numeric">
          {run
            ? t('drill.running', {
                documents: figure(run.documents),
                seconds: Math.min(run.seconds, Math.max(0, Math.round((run.endsAt - now) / 1000))),
              })
            : t('drill.hint', { seconds: SECONDS })}
        </span>
      </div>
      <div className="lz-row drill-faults">
        {FAULTS.map((fault) => (
          <label key={fault} htmlFor={`fault-${fault}`}>
            <Switch
              id={`fault-${fault}`}
              size="small"
              checked={drill?.faults.includes(fault)}
              disabled={!drill}
              onChange={(on) => change.mutate(() => client.drill.setFault({ fault, on }))}
            />
            {t(`drill.${fault}`)}
          </label>
        ))}
      </div>
    </section>
  );
}
