import { Table, type TableColumnsType, type TableProps } from 'antd';
import type { ReactNode } from 'react';
import { useCommon } from './strings.ts';
import './records.css';

interface RecordTableProps<Row> {
  rows: readonly Row[];
  rowKey: TableProps<Row>['rowKey'];
  columns: TableColumnsType<Row>;
  /** The buttons at the end of a row. */
  actions?: (row: Row) => ReactNode;
  actionsWidth?: number;
  /** Shown in place of a table with no rows. */
  empty?: ReactNode;
  /** The caller fetches further rows, so all that it gives are shown. */
  unpaged?: boolean;
}

/** For a flush `Panel`. */
export function RecordTable<Row extends object>({
  rows,
  rowKey,
  columns,
  actions,
  actionsWidth = 80,
  empty,
  unpaged,
}: RecordTableProps<Row>) {
  const common = useCommon();
  if (rows.length === 0) return empty;
  const title = <span className="lz-unseen">{common('actions')}</span>;
  // A long word must not push the row's buttons out of the panel.
  const fitted = columns.map((column) =>
    typeof column.width === 'number' ? column : { ...column, className: `lz-elastic ${column.className ?? ''}` },
  );
  return (
    <Table<Row>
      className="lz-records"
      size="small"
      rowKey={rowKey}
      dataSource={rows}
      columns={actions ? [...fitted, { title, width: actionsWidth, render: (row: Row) => actions(row) }] : fitted}
      pagination={!unpaged && { pageSize: 50, hideOnSinglePage: true, showSizeChanger: false }}
    />
  );
}
