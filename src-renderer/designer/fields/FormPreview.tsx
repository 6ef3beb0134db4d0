import { Alert, Select } from 'antd';
import { useMemo, useState } from 'react';
import { defaultFields, evaluateForm } from '../../../src-main/core/fields/form.ts';
import type { Field, Fields } from '../../../src-main/core/fields/schema.ts';
import { editableAt, requiredAt } from '../../../src-main/core/fields/validate.ts';
import { isEmpty } from '../../../src-main/core/fields/values.ts';
import { type AnyStatus, Flow } from '../../../src-main/core/flow/flow.ts';
import { type FlowFile, kindOf } from '../../../src-main/core/flow/schema.ts';
import { own } from '../../../src-main/core/names.ts';
import { DocumentForm } from '../../form/DocumentForm.tsx';
import { useDirectory } from '../../shared/directory.ts';
import { Panel } from '../../shared/Page.tsx';
import { useSession } from '../../shared/session.ts';
import { useNow, useTime } from '../../shared/time.ts';
import { optionsOf } from '../controls/plain.tsx';
import { useT } from '../strings.ts';

/** A value is kept under the shape that it was typed for, since it would not fit another. */
const shapeOf = ({ key, type, columns = [] }: Field): string => `${key}:${type}(${columns.map(shapeOf)})`;

/** The real form, to try things in. `faulty`: some field of this very `file` has an error, so nothing is worked out. */
export function FormPreview({ file, faulty }: { file: FlowFile; faulty: boolean }) {
  const t = useT();
  const directory = useDirectory();
  const starter = { person: useSession().person ?? '' };
  const today = useTime().date(useNow());
  const flow = useMemo(() => new Flow(file, 0), [file]);
  const [chosen, setChosen] = useState<string>();
  const [typed, setTyped] = useState<Fields>({});
  const held = file.statuses.filter((status) => ['start', 'task'].includes(kindOf(status)));
  const status: AnyStatus = held.find(({ key }) => key === chosen) ??
    held.find(({ kind }) => kind === 'start') ?? { key: '', kind: 'start' };

  const given = flow.fields.flatMap((field) => {
    const value = own(typed, shapeOf(field));
    return value === undefined ? [] : [[field.key, value] as const];
  });
  const values = { ...defaultFields(flow), ...Object.fromEntries(given) };
  const [editable, required] = [editableAt(flow, status), requiredAt(flow, status)];
  const facts = { directory, starter, urgency: 'normal', secrecy: 0, today, editable, required } as const;
  const { fields, shown, problems } = faulty
    ? { fields: values, shown: new Set(flow.definitions.keys()), problems: [] }
    : evaluateForm(flow, values, facts);

  const at = (
    <Select
      size="small"
      aria-label={t('preview.at')}
      popupMatchSelectWidth={false}
      options={optionsOf(held)}
      value={status.key}
      onChange={setChosen}
    />
  );
  return (
    <Panel title={t('preview.title')} extra={at} className="form-preview">
      {faulty && <Alert type="warning" showIcon title={t('preview.faulty')} />}
      <DocumentForm
        flow={flow}
        content={{ values, computed: fields, shown: shown.difference(new Set(status.hide)) }}
        draft={{
          editable,
          required,
          problems: problems.filter(({ field }) => !isEmpty(own(values, field))),
          write: (field, value = null) => setTyped({ ...typed, [shapeOf(field)]: value }),
        }}
      />
    </Panel>
  );
}
