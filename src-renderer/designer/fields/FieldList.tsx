import { FormOutlined } from '@ant-design/icons';
import { Fragment } from 'react';
import { FIELD_TYPES, type Field, type FieldType } from '../../../src-main/core/fields/schema.ts';
import { nameOf } from '../../../src-main/core/flow/schema.ts';
import { Panel } from '../../shared/Page.tsx';
import { EmptyState } from '../../shared/states.tsx';
import { Pill } from '../../shared/tags.tsx';
import { AddMenu, OrderButtons } from '../controls/buttons.tsx';
import { withFields } from '../edits/fields.ts';
import { freeKey, moved, patched } from '../edits/values.ts';
import type { Problem } from '../problems.ts';
import { useEditor, useEditorStore, useFlow } from '../store.ts';
import { useT } from '../strings.ts';

function FieldSummary({ field, faulty }: { field: Field; faulty: boolean }) {
  const t = useT();
  return (
    <>
      <span>
        <strong className="field-title">{nameOf(field)}</strong> <span className="lz-mono lz-faint">{field.key}</span>
      </span>
      <span className="field-marks">
        <span className="lz-soft">{t(`type.${field.type}`)}</span>
        {field.formula && <Pill>{t('setting.formula')}</Pill>}
        {faulty && <Pill tone="danger">{t('mark.faulty')}</Pill>}
        {field.showWhen && <Pill tone="info">{t('mark.conditional')}</Pill>}
        {field.rules && <Pill>{t('mark.checked')}</Pill>}
        {field.required && <Pill tone="primary">{t('setting.required')}</Pill>}
      </span>
    </>
  );
}

export function FieldList({ problems }: { problems: readonly Problem[] }) {
  const t = useT();
  const { fields = [] } = useFlow();
  const selected = useEditor((state) => state.field);
  const { edit, show } = useEditorStore().getState();
  const set = (next: Field[]) => edit((flow) => withFields(flow, next));

  /** After the selected field, and in its section. */
  function add(type: FieldType) {
    const index = fields.findIndex(({ key }) => key === selected) + 1 || fields.length;
    const field: Field = { key: freeKey('field', fields), label: t(`type.${type}`), type };
    set(fields.toSpliced(index, 0, patched(field, { section: fields[index - 1]?.section })));
    show({ field: field.key });
  }
  const addMenu = (
    <AddMenu
      type="default"
      size="middle"
      options={FIELD_TYPES.map((value) => ({ value, label: t(`type.${value}`) }))}
      onAdd={add}
    >
      {t('add.field')}
    </AddMenu>
  );

  return (
    <div className="field-list">
      <Panel title={t('views.fields')} extra={addMenu} flush>
        {fields.length === 0 && (
          <EmptyState icon={<FormOutlined />} title={t('noFields.title')} hint={t('noFields.hint')} />
        )}
        {fields.map((field, index) => (
          <Fragment key={field.key}>
            {field.section !== fields[index - 1]?.section && <h3>{field.section ?? t('noSection')}</h3>}
            <div className="field-row" data-selected={field.key === selected || undefined}>
              <button
                type="button"
                className="field-summary"
                aria-pressed={field.key === selected}
                onClick={() => show({ field: field.key })}
              >
                <FieldSummary field={field} faulty={problems.some((problem) => problem.field === field.key)} />
              </button>
              <OrderButtons
                name={nameOf(field)}
                index={index}
                count={fields.length}
                onMove={(to) => set(moved(fields, index, to))}
              />
            </div>
          </Fragment>
        ))}
      </Panel>
    </div>
  );
}
