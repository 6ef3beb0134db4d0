import type { TableColumnsType } from 'antd';
import type { Outputs } from '../../shared/api.ts';
import { useCommon } from '../../shared/strings.ts';
import { useT } from '../strings.ts';

export type Listed = Outputs['extensions']['list'];
export type Endpoint = Listed['endpoints'][number];
export type Gateway = NonNullable<Listed['gateway']>;

export function useTargetColumns<Row extends Endpoint | Gateway>(): TableColumnsType<Row> {
  const t = useT();
  const common = useCommon();
  return [
    { title: t('extensions.url'), ellipsis: true, render: ({ url }: Row) => <span className="lz-mono">{url}</span> },
    {
      title: t('extensions.headers'),
      width: 200,
      render: ({ headers }: Row) => Object.keys(headers).join(common('separator')),
    },
    {
      title: t('extensions.timeLimit'),
      width: 100,
      render: (row: Row) => `${row.timeLimit} ${t('extensions.second')}`,
    },
  ];
}
