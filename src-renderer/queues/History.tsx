import { skipToken, useQuery } from '@tanstack/react-query';
import { Segmented } from 'antd';
import { useState } from 'react';
import { Area, AreaChart, CartesianGrid, Tooltip, XAxis, YAxis } from 'recharts';
import { client } from '../shared/api.ts';
import { ErrorAlert } from '../shared/errors.tsx';
import { Panel } from '../shared/Page.tsx';
import { usePalette } from '../shared/palette.ts';
import { useCommon } from '../shared/strings.ts';
import { useTime } from '../shared/time.ts';
import { LANES, type Statistics } from './figures.ts';
import { useT } from './strings.ts';

const MEASURES = ['decided', 'depth', 'latency', 'failed'] as const;
const MINUTE = 60_000;
/** In minutes. */
const SPANS = { live: { length: 5, tick: 1 }, hour: { length: 60, tick: 10 }, day: { length: 1_440, tick: 240 } };
type Span = keyof typeof SPANS;

/** Kept apart from the other queue queries, which every push makes stale. */
function usePeriods(span: Span) {
  return useQuery({
    queryKey: ['queue history', span],
    queryFn: span === 'live' ? skipToken : () => client.queues.history({ span }),
    refetchInterval: 5_000,
  });
}

export function History({ statistics: { at, series } }: { statistics: Statistics }) {
  const t = useT();
  const common = useCommon();
  const time = useTime();
  const palette = usePalette();
  const [measure, setMeasure] = useState<(typeof MEASURES)[number]>('decided');
  const [span, setSpan] = useState<Span>('live');
  const { data: history, error } = usePeriods(span);
  const byLane = LANES.map(({ lane, tone }) => ({
    dataKey: `${measure}.${lane}`,
    name: common(`urgency.${lane}`),
    color: palette[tone],
  }));
  const areas = {
    decided: byLane,
    depth: byLane,
    latency: [{ dataKey: 'latency', name: t('chart.latency'), color: palette.info }],
    failed: [
      { dataKey: 'retrying', name: t('queue.error'), color: palette.warning },
      { dataKey: 'dead', name: t('queue.dead'), color: palette.danger },
    ],
  }[measure];
  const { length, tick } = SPANS[span];
  const latest = Math.floor(at / (tick * MINUTE));
  const minutes = Array.from({ length: length / tick }, (_, ago) => (latest - ago) * tick * MINUTE).reverse();
  const nameOf = (one: typeof measure) => t(one === 'decided' ? `chart.per.${span}` : `chart.${one}`);
  const axis = { stroke: palette.borderStrong, tick: { fill: palette.textFaint, fontSize: 11 }, tickLine: false };
  const choice = (
    <div className="lz-row history-choices">
      <Segmented<Span>
        size="small"
        aria-label={t('chart.title')}
        options={(['live', 'hour', 'day'] as const).map((value) => ({ value, label: t(`chart.${value}`) }))}
        value={span}
        onChange={(next) => {
          setSpan(next);
          if (next === 'live' && measure === 'failed') setMeasure('decided');
        }}
      />
      <Segmented
        size="small"
        aria-label={t('chart.measure')}
        options={MEASURES.map((value) => ({
          value,
          label: nameOf(value),
          disabled: value === 'failed' && span === 'live',
        }))}
        value={measure}
        onChange={setMeasure}
      />
    </div>
  );

  return (
    <Panel extra={choice}>
      <ErrorAlert error={error} />
      <AreaChart
        responsive
        aria-label={nameOf(measure)}
        className="history-chart"
        data={span === 'live' ? series : (history?.periods ?? [])}
        margin={{ top: 6, right: 8, bottom: 0, left: 0 }}
      >
        <CartesianGrid stroke={palette.border} vertical={false} />
        <XAxis
          {...axis}
          dataKey="at"
          type="number"
          height={20}
          domain={[at - length * MINUTE, at]}
          allowDataOverflow
          ticks={minutes}
          tickFormatter={(minute) => time.format(minute, 'HH:mm')}
        />
        <YAxis {...axis} width="auto" axisLine={false} allowDecimals={false} />
        <Tooltip
          isAnimationActive={false}
          itemSorter={({ dataKey }) => areas.findIndex((area) => area.dataKey === dataKey)}
          labelFormatter={(second) => time.clock(Number(second))}
          contentStyle={{ background: palette.raised, borderColor: palette.border, borderRadius: 8, fontSize: 12 }}
        />
        {areas.map(({ color, ...area }) => (
          <Area
            key={area.dataKey}
            {...area}
            stackId="lanes"
            stroke={color}
            strokeWidth={1.5}
            fill={color}
            fillOpacity={0.18}
            isAnimationActive={false}
          />
        ))}
      </AreaChart>
    </Panel>
  );
}
