import { DeleteOutlined, PlusOutlined } from '@ant-design/icons';
import { Button, Pagination } from 'antd';
import { useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { CellValue, Column, Field, Row } from '../../src-main/core/fields/schema.ts';
import { readValue } from '../../src-main/core/fields/values.ts';
import { nameOf } from '../../src-main/core/flow/schema.ts';
import { LIMITS } from '../../src-main/core/limits.ts';
import { own } from '../../src-main/core/names.ts';
import type { Problem } from '../shared/errors.tsx';
import { IconButton } from '../shared/IconButton.tsx';
import { CellInput } from './CellInput.tsx';
import { useT } from './strings.ts';
import { useValueText } from './useValueText.ts';

interface LineItemsProps {
  field: Field;
  rows: Row[];
  /** The same rows with their formulas worked out. */
  computed?: Row[];
  problems?: Problem[];
  describedBy?: string;
  /** Without it, the table is read-only. */
  onChange?(rows: Row[]): void;
  pageSize?: number;
}

export function LineItems(props: LineItemsProps) {
  const { field, rows, computed = rows, problems = [], describedBy, onChange, pageSize = 25 } = props;
  const t = useT();
  const valueText = useValueText();
  const body = useRef<HTMLTableSectionElement>(null);
  const [wantedPage, setPage] = useState(1);
  const columns = field.columns ?? [];
  const pageOf = (row: number) => Math.max(1, Math.ceil(row / pageSize));
  const page = Math.min(wantedPage, pageOf(rows.length));
  const wrongCells = new Set(problems.map(({ row, column }) => `${row} ${column}`));
  const wrongPages = new Set(problems.map(({ row }) => row && pageOf(row)));
  const numbers = rows.map((_, index) => index + 1).slice((page - 1) * pageSize, page * pageSize);

  function addRow() {
    flushSync(() => {
      onChange?.([...rows, ...(readValue(field, [{}], { problems: [] }) as Row[])]);
      setPage(pageOf(rows.length + 1));
    });
    body.current?.querySelector<HTMLElement>('tr:last-child :is(input, textarea)')?.focus();
  }

  function cell(number: number, column: Column) {
    const row = (column.formula ? computed : rows)[number - 1];
    if (!onChange || column.formula) return valueText(column, own(row, column.key));
    const wrong = wrongCells.has(`${number} ${column.key}`);
    const write = (value: CellValue = null) => onChange(rows.with(number - 1, { ...row, [column.key]: value }));
    return (
      <CellInput
        inTable
        column={column}
        value={own(row, column.key)}
        onChange={write}
        aria-label={t('table.cell', { column: nameOf(column), row: number })}
        aria-invalid={wrong}
        aria-describedby={wrong ? describedBy : undefined}
      />
    );
  }

  return (
    <>
      <div
        className="form-table"
        data-editable={onChange && true}
        tabIndex={onChange && rows.length > 0 ? undefined : 0}
      >
        <table aria-label={nameOf(field)}>
          <thead>
            <tr>
              <th className="form-table-number">{t('table.number')}</th>
              {columns.map((column) => (
                <th
                  key={column.key}
                  data-type={column.type}
                  data-required={onChange && column.required}
                  title={column.hint}
                >
                  {nameOf(column)}
                </th>
              ))}
              {onChange && (
                <th className="form-table-number">
                  <span className="lz-unseen">{t('table.actions')}</span>
                </th>
              )}
            </tr>
          </thead>
          <tbody ref={body}>
            {numbers.map((number) => (
              <tr key={number} data-wrong={problems.some(({ row }) => row === number) || undefined}>
                <td className="form-table-number">{number}</td>
                {columns.map((column) => (
                  <td key={column.key} data-type={column.type}>
                    {cell(number, column)}
                  </td>
                ))}
                {onChange && (
                  <td className="form-table-number">
                    <IconButton
                      icon={<DeleteOutlined />}
                      label={t('table.remove', { row: number })}
                      onClick={() => onChange(rows.toSpliced(number - 1, 1))}
                    />
                  </td>
                )}
              </tr>
            ))}
          </tbody>
        </table>
        {rows.length === 0 && <div className="form-table-empty">{t('table.empty')}</div>}
      </div>
      <div className="form-table-foot">
        {onChange && (
          <Button
            size="small"
            icon={<PlusOutlined aria-hidden />}
            disabled={rows.length >= LIMITS.tableRows}
            onClick={addRow}
          >
            {t('table.add')}
          </Button>
        )}
        {rows.length > pageSize && (
          <Pagination
            size="small"
            showSizeChanger={false}
            current={page}
            pageSize={pageSize}
            total={rows.length}
            onChange={setPage}
            itemRender={(number, kind, element) =>
              kind === 'page' && wrongPages.has(number) ? <span className="form-wrong-page">{element}</span> : element
            }
          />
        )}
      </div>
    </>
  );
}
