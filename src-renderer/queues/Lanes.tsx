import { Panel } from '../shared/Page.tsx';
import { useCommon } from '../shared/strings.ts';
import { figure, LANES, type Statistics, useAge } from './figures.ts';
import { useT } from './strings.ts';

interface GaugeProps {
  title: string;
  tone: string;
  value: number;
  unit: string;
  details: [label: string, value: string][];
}

function Gauge({ title, tone, value, unit, details }: GaugeProps) {
  return (
    <Panel className="gauge" title={<span data-tone={tone}>{title}</span>}>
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
          unit={t('waiting')}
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
