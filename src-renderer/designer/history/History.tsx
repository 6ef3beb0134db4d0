import { ArrowRightOutlined, HistoryOutlined } from '@ant-design/icons';
import { useQuery } from '@tanstack/react-query';
import { Select } from 'antd';
import { useMemo, useState } from 'react';
import type { FlowFile } from '../../../src-main/core/flow/schema.ts';
import { api, client, type Outputs } from '../../shared/api.ts';
import { EmptyState, Loaded } from '../../shared/states.tsx';
import { Section } from '../controls/Setting.tsx';
import { useT } from '../strings.ts';
import { ComparisonCanvas } from './Comparison.tsx';
import { DifferenceList } from './DifferenceList.tsx';
import { differencesBetween } from './differences.ts';
import { Versions } from './Versions.tsx';

/** In place of a version's number. */
const DRAFT = 0;

interface HistoryProps {
  flowKey: string;
  /** Left out while it is as published. */
  draft?: FlowFile;
  onRestored(): void;
}

function Compared({
  flowKey: key,
  draft,
  versions,
  onRestored,
}: HistoryProps & { versions: Outputs['flows']['versions'] }) {
  const t = useT();
  const options = [
    ...(draft ? [{ value: DRAFT, label: t('list.draft') }] : []),
    ...versions.map(({ version }) => ({ value: version, label: t('list.version', { version }) })),
  ];
  const [newest = DRAFT, previous = newest] = options.map(({ value }) => value);
  const [[from, to], setPair] = useState([previous, newest] as const);
  const read = async (version: number) =>
    version === DRAFT && draft ? draft : (await client.flows.get({ key, version })).flow;
  const pair = useQuery({
    queryKey: ['compared', key, from, to, draft],
    queryFn: async () => ({ before: await read(from), after: await read(to) }),
    staleTime: 'static',
    gcTime: 0,
  });
  const differences = useMemo(() => pair.data && differencesBetween(pair.data.before, pair.data.after), [pair.data]);

  return (
    <>
      <div className="board-canvas">
        <Loaded query={pair}>
          {(flows) => <ComparisonCanvas key={`${from} ${to}`} {...flows} differences={differences ?? []} />}
        </Loaded>
      </div>
      <aside className="properties" aria-label={t('views.history')}>
        <div className="properties-body">
          <Section title={t('history.changes')}>
            <div className="setting-row">
              <Select
                aria-label={t('history.before')}
                options={options}
                value={from}
                onChange={(next) => setPair([next, to])}
              />
              <ArrowRightOutlined aria-hidden />
              <Select
                aria-label={t('history.after')}
                options={options}
                value={to}
                onChange={(next) => setPair([from, next])}
              />
            </div>
            {pair.data && differences && <DifferenceList {...pair.data} differences={differences} />}
          </Section>
          <Versions flowKey={key} versions={versions} onRestored={onRestored} />
        </div>
      </aside>
    </>
  );
}

export function History({ published, ...props }: HistoryProps & { published: boolean }) {
  const t = useT();
  const versions = useQuery(api.flows.versions.queryOptions({ input: { key: props.flowKey }, enabled: published }));
  return (
    <div className="history">
      {published ? (
        <Loaded query={versions}>
          {(all) => <Compared key={`${all.length} ${!props.draft}`} {...props} versions={all} />}
        </Loaded>
      ) : (
        <EmptyState icon={<HistoryOutlined />} title={t('history.none')} hint={t('history.noneHint')} />
      )}
    </div>
  );
}
