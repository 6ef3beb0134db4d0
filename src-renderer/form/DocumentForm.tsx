import { useId } from 'react';
import type { CellValue, Column, Field, FieldType, Row } from '../../src-main/core/fields/schema.ts';
import type { Flow } from '../../src-main/core/flow/flow.ts';
import { nameOf } from '../../src-main/core/flow/schema.ts';
import { own } from '../../src-main/core/names.ts';
import { CellInput } from './CellInput.tsx';
import { LineItems } from './LineItems.tsx';
import { Problems } from './Problems.tsx';
import { useT } from './strings.ts';
import type { Draft, FormContent } from './useDraft.ts';
import { useValueText } from './useValueText.ts';
import './form.css';

interface FormProps {
  content: FormContent;
  /** Without it, the form is read-only. */
  draft?: Pick<Draft, 'editable' | 'required' | 'problems' | 'write'>;
}

export const isWide = ({ type }: { type: FieldType }): boolean => type === 'longText' || type === 'table';

export function DocumentForm({ flow, ...props }: FormProps & { flow: Flow }) {
  const shown = flow.fields.filter(({ key }) => props.content.shown.has(key));
  return [...Map.groupBy(shown, ({ section }) => section)].map(([section, fields]) => (
    <section key={section ?? ''} className="form-section">
      {section && <h3>{section}</h3>}
      <div className="form-grid">
        {fields.map((field) => (
          <FormField key={field.key} field={field} {...props} />
        ))}
      </div>
    </section>
  ));
}

function FormField({ field, content, draft }: FormProps & { field: Field }) {
  const t = useT();
  const valueText = useValueText();
  const id = useId();
  const { key } = field;
  const label = nameOf(field);
  const write = draft?.editable.includes(key) ? draft.write : undefined;
  const value = own(field.formula ? content.computed : content.values, key);
  const problems = draft?.problems.filter((problem) => problem.field === key) ?? [];

  function control() {
    if (field.type === 'table') {
      return (
        <LineItems
          field={field}
          rows={(value as Row[] | null) ?? []}
          computed={(own(content.computed, key) as Row[] | null) ?? []}
          problems={problems}
          describedBy={`${id}-problems`}
          onChange={write && ((rows) => write(field, rows))}
        />
      );
    }
    if (write) {
      return (
        <CellInput
          id={id}
          column={field as Column}
          value={value as CellValue}
          onChange={(typed) => write(field, typed)}
          aria-label={label}
          aria-invalid={problems.length > 0}
          aria-describedby={`${id}-problems ${id}-hint`}
        />
      );
    }
    return (
      <output id={id} aria-live={field.formula ? 'polite' : 'off'} className="form-value" data-type={field.type}>
        {valueText(field, value) || <span className="form-unfilled" role="img" aria-label={t('unfilled')} />}
      </output>
    );
  }

  return (
    <div className="form-field" data-wide={isWide(field) || undefined} data-wrong={problems.length > 0 || undefined}>
      <div className="form-label" data-required={(write && draft?.required.includes(key)) || undefined}>
        <label htmlFor={id}>{label}</label>
        {field.formula && draft?.editable.length ? <small>{t('computed')}</small> : null}
      </div>
      {control()}
      <Problems id={`${id}-problems`} problems={problems} />
      <div id={`${id}-hint`} className="form-hint">
        {write && field.hint}
      </div>
    </div>
  );
}

/** Takes the person to the first thing that is wrong, once it has been drawn. */
export function focusFirstProblem(): void {
  requestAnimationFrame(() => {
    const field = document.querySelector('.form-field[data-wrong]');
    const control = field?.querySelector<HTMLElement>('[aria-invalid="true"]') ?? field?.querySelector('button');
    control?.focus({ preventScroll: true });
    (control ?? field)?.scrollIntoView({ block: 'center' });
  });
}
