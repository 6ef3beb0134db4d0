import { NumberOutlined } from '@ant-design/icons';
import { useQuery } from '@tanstack/react-query';
import type { TableColumnsType } from 'antd';
import { useState } from 'react';
import { DEFAULT_PATTERN } from '../../../src-main/core/numbers.ts';
import { api, client } from '../../shared/api.ts';
import { useConfirm } from '../../shared/confirm.ts';
import { ListPanel } from '../../shared/ListPanel.tsx';
import { RecordTable } from '../../shared/RecordTable.tsx';
import { RowActions } from '../../shared/RowActions.tsx';
import { refetching } from '../../shared/refetching.ts';
import { EmptyState, Loaded } from '../../shared/states.tsx';
import { useCommon } from '../../shared/strings.ts';
import { useT } from '../strings.ts';
import { NextNumbers, type SeriesInUse } from './NextNumbers.tsx';
import { SeriesDialog } from './SeriesDialog.tsx';

export function NumberSeries() {
  const t = useT();
  const common = useCommon();
  const confirm = useConfirm();
  const query = useQuery(api.numbers.series.queryOptions());
  const flows = useQuery(api.flows.list.queryOptions()).data;
  const [editing, setEditing] = useState<{ series?: SeriesInUse }>();
  const flowName = (key: string) => flows?.find((flow) => flow.key === key)?.name ?? key;

  const columns: TableColumnsType<SeriesInUse> = [
    { title: t('numbers.series'), dataIndex: 'key' },
    {
      title: t('numbers.pattern'),
      render: ({ pattern = DEFAULT_PATTERN, perCompany }: SeriesInUse) => (
        <>
          <div className="lz-mono">{pattern}</div>
          {perCompany && <small className="lz-faint">{t('numbers.perCompany')}</small>}
        </>
      ),
    },
    { title: t('numbers.next'), render: (row: SeriesInUse) => <NextNumbers series={row} counters={row.counters} /> },
    {
      title: t('numbers.flows'),
      width: '18%',
      dataIndex: 'flows',
      render: (keys: string[]) =>
        keys.map(flowName).join(common('separator')) || <span className="lz-faint">{t('numbers.unused')}</span>,
    },
  ];
  function actions(series: SeriesInUse) {
    const { key, configured } = series;
    const remove = () =>
      confirm({ title: t('numbers.removeTitle', { name: key }), content: t('numbers.removeHint') }, () =>
        refetching(api.numbers.key(), client.numbers.removeSeries({ key })),
      );
    return <RowActions name={key} onEdit={() => setEditing({ series })} onRemove={configured ? remove : undefined} />;
  }

  return (
    <ListPanel
      title={t('tab.numbers')}
      hint={t('numbers.hint')}
      add={{ label: t('numbers.add'), onClick: () => setEditing({}) }}
    >
      <Loaded query={query}>
        {(rows) => (
          <>
            <RecordTable
              rowKey="key"
              {...{ rows, columns, actions }}
              empty={<EmptyState icon={<NumberOutlined />} title={t('numbers.none')} />}
            />
            {editing && (
              <SeriesDialog {...editing} taken={rows.map(({ key }) => key)} onClose={() => setEditing(undefined)} />
            )}
          </>
        )}
      </Loaded>
    </ListPanel>
  );
}
