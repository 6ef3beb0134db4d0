import { Segmented } from 'antd';
import { useState } from 'react';
import { Area, AreaChart, CartesianGrid, Tooltip, XAxis, YAxis } from 'recharts';
import { Panel } from '../shared/Page.tsx';
import { usePalette } from '../shared/palette.ts';
import { useCommon } from '../shared/strings.ts';
import { useTime } from '../shared/time.ts';
import { LANES, type Statistics } from './figures.ts';
import { useT } from './strings.ts';

const MEASURES = ['decided', 'depth', 'latency'] as const;
const MINUTE = 60_000;
const MINUTES_SHOWN = 5;

export function History({ statistics: { at, series } }: { statistics: Statistics }) {
  const t = useT();
  const common = useCommon();
  const time = useTime();
  const palette = usePalette();
  const [measure, setMeasure] = useState<(typeof MEASURES)[number]>('decided');
  const areas =
    measure === 'latency'
      ? [{ dataKey: measure, name: t('chart.latency'), color: palette.info }]
      : LANES.map(({ lane, tone }) => ({
          dataKey: `${measure}.${lane}`,
          name: common(`urgency.${lane}`),
          color: palette[tone],
        }));
  const minutes = Array.from({ length: MINUTES_SHOWN }, (_, ago) => (Math.floor(at / MINUTE) - ago) * MINUTE).reverse();
  const axis = { stroke: palette.borderStrong, tick: { fill: palette.textFaint, fontSize: 11 }, tickLine: false };
  const choice = (
    <Segmented
      size="small"
      aria-label={t('chart.measure')}
      options={MEASURES.map((value) => ({ value, label: t(`chart.${value}`) }))}
      value={measure}
      onChange={setMeasure}
    />
  );

  return (
    <Panel title={t('chart.title')} extra={choice}>
      <AreaChart
        responsive
        aria-label={t(`chart.${measure}`)}
        className="history"
        data={series}
        margin={{ top: 6, right: 8, bottom: 0, left: 0 }}
      >
        <CartesianGrid stroke={palette.border} vertical={false} />
        <XAxis
          {...axis}
          dataKey="at"
          type="number"
          height={20}
          domain={[at - MINUTES_SHOWN * MINUTE, at]}
          allowDataOverflow
          ticks={minutes}
          tickFormatter={(minute) => time.format(minute, 'HH:mm')}
        />
        <YAxis {...axis} width="auto" axisLine={false} allowDecimals={false} />
        <Tooltip
          isAnimationActive={false}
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
