import { Button, Segmented } from 'antd';
import { useState } from 'react';
import { RECONCILE_WORDS as WORDS } from '../../src-main/core/reconcile-words.ts';
import type { Outputs } from '../shared/api.ts';
import { useNames } from '../shared/directory.ts';
import { hrefOf } from '../shared/navigation.ts';
import { Panel } from '../shared/Page.tsx';
import { useLanguage } from '../shared/preferences.ts';
import { RecordTable } from '../shared/RecordTable.tsx';
import { EmptyState } from '../shared/states.tsx';
import { Pill, type Tone } from '../shared/tags.tsx';
import { useTime } from '../shared/time.ts';
import { useT } from './strings.ts';

export type Report = Outputs['reconcile']['preview'];
type Row = Report['rows'][number];
type Finding = Row['finding'];

const TONES: Record<Finding, Tone> = {
  add: 'warning',
  update: 'warning',
  settle: 'warning',
  waiting: 'info',
  mismatch: 'danger',
  failed: 'danger',
  agreed: 'success',
};

export function Comparison({
  report: { rows, counts, total },
  onResubmit,
}: {
  report: Report;
  onResubmit(id: string): void;
}) {
  const t = useT();
  const time = useTime();
  const names = useNames();
  const language = useLanguage();
  const [chosen, setChosen] = useState<Finding | 'all'>('all');
  const shown = chosen !== 'all' && counts[chosen] > 0 ? chosen : 'all';
  const options = (Object.keys(TONES) as Finding[])
    .filter((finding) => counts[finding] > 0)
    .map((value) => ({ value, label: `${WORDS.finding[value][language]} ${counts[value]}` }));
  const stateOf = (state: Row['log']) => (state === null ? '—' : WORDS.state[state]?.[language]);

  const task = ({ id, businessKey, instance, matter, at }: Row) => (
    <>
      <div>{instance ? <a href={hrefOf('instances', instance)}>{businessKey ?? id}</a> : (businessKey ?? id)}</div>
      <small className="lz-soft">{`${matter} · ${time.dateTime(at)}`}</small>
    </>
  );
  const table = (row: Row) => (
    <>
      {stateOf(row.table)}
      {row.after !== row.table && <strong> → {stateOf(row.after)}</strong>}
    </>
  );
  const engine = (row: Row) => (
    <div className="lz-reconcile-cause">
      <div>{WORDS.engine[row.engine][language]}</div>
      {row.code && <small className="lz-soft">{row.message}</small>}
    </div>
  );

  return (
    <Panel
      flush
      extra={
        <>
          <Segmented<Finding | 'all'>
            aria-label={t('show')}
            value={shown}
            onChange={setChosen}
            options={[{ value: 'all', label: `${t('all')} ${total}` }, ...options]}
          />
          {rows.length < total && <small className="lz-soft">{t('partial')}</small>}
        </>
      }
    >
      <RecordTable
        rowKey="id"
        rows={rows.filter(({ finding }) => shown === 'all' || finding === shown)}
        columns={[
          { title: t('column.task'), render: task },
          {
            title: t('column.operation'),
            render: (row: Row) => `${WORDS.operation[row.operation]?.[language]} · ${names.person(row.operator)}`,
          },
          { title: t('column.log'), width: 96, render: (row: Row) => stateOf(row.log) },
          { title: 'BIZ_WF', width: 120, render: table },
          { title: t('column.engine'), render: engine },
          {
            title: t('column.finding'),
            render: ({ finding }: Row) => <Pill tone={TONES[finding]}>{WORDS.finding[finding][language]}</Pill>,
          },
        ]}
        actions={({ id, finding }) =>
          finding === 'failed' && (
            <Button size="small" aria-label={`${t('resubmit')} ${id}`} onClick={() => onResubmit(id)}>
              {t('resubmit')}
            </Button>
          )
        }
        empty={<EmptyState title={t('none')} />}
      />
    </Panel>
  );
}
