import { CaretRightOutlined, PauseOutlined } from '@ant-design/icons';
import { useMutation } from '@tanstack/react-query';
import { Button } from 'antd';
import type { ReactNode } from 'react';
import type { Urgency } from '../../src-main/core/names.ts';
import { api } from '../shared/api.ts';
import { useShowError } from '../shared/errors.tsx';
import { Panel } from '../shared/Page.tsx';
import { useCommon } from '../shared/strings.ts';
import { Pill } from '../shared/tags.tsx';
import { figure, LANES, type Statistics, useAge } from './figures.ts';
import { useT } from './strings.ts';

interface GaugeProps {
  title: string;
  tone: string;
  value: number;
  unit: ReactNode;
  extra?: ReactNode;
  details: [label: string, value: string][];
}

function Gauge({ title, tone, value, unit, extra, details }: GaugeProps) {
  return (
    <Panel className="gauge" title={<span data-tone={tone}>{title}</span>} extra={extra}>
      <p className="gauge-value">
        <strong>{figure(value)}</strong> {unit}
      </p>
      <dl>
        {details.map(([label, detail]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd className="lz-numeric">{detail}</dd>
          </div>
        ))}
      </dl>
    </Panel>
  );
}

function Pause({ lane, paused }: { lane: Urgency; paused: boolean }) {
  const t = useT();
  const { mutate } = useMutation(api.queues.pause.mutationOptions({ onError: useShowError() }));
  return (
    <Button
      type="text"
      size="small"
      icon={paused ? <CaretRightOutlined aria-hidden /> : <PauseOutlined aria-hidden />}
      title={t('pause.hint')}
      onClick={() => mutate({ lane, paused: !paused })}
    >
      {t(paused ? 'pause.resume' : 'pause.pause')}
    </Button>
  );
}

export function Lanes({ statistics: { applied, lanes, series } }: { statistics: Statistics }) {
  const t = useT();
  const common = useCommon();
  const age = useAge();
  const perSecond = (rate: number) => t('perSecond', { rate: figure(rate) });
  const seconds = series.map(({ decided }) => decided.critical + decided.urgent + decided.normal);
  return (
    <div className="gauges">
      <Gauge
        title={t('applied')}
        tone="success"
        value={applied}
        unit={t('commands')}
        details={[
          [t('recent'), figure(seconds.reduce((sum, count) => sum + count, 0))],
          [t('rate'), perSecond(lanes.critical.rate + lanes.urgent.rate + lanes.normal.rate)],
          [t('peak'), perSecond(Math.max(0, ...seconds))],
        ]}
      />
      {LANES.map(({ lane, tone }) => (
        <Gauge
          key={lane}
          title={t('lane', { urgency: common(`urgency.${lane}`) })}
          tone={tone}
          value={lanes[lane].depth}
          unit={
            <>
              {t('waiting')} {lanes[lane].paused && <Pill tone="warning">{t('pause.paused')}</Pill>}
            </>
          }
          extra={<Pause lane={lane} paused={lanes[lane].paused} />}
          details={[
            [t('oldest'), age(lanes[lane])],
            [t('rate'), perSecond(lanes[lane].rate)],
            [t('latency'), lanes[lane].rate ? `${figure(lanes[lane].latency)} ms` : '—'],
          ]}
        />
      ))}
    </div>
  );
}
