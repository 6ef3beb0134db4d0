import { Form, Input, Radio } from 'antd';
import { UNIT_KINDS, type Unit, type UnitKind, unitCode, unitId } from '../../src-main/core/directory/schema.ts';
import { LIMITS } from '../../src-main/core/limits.ts';
import { useReview } from '../operations/impact/useReview.tsx';
import { client } from '../shared/api.ts';
import { useDirectory } from '../shared/directory.ts';
import { FormDialog } from '../shared/FormDialog.tsx';
import { navigate } from '../shared/navigation.ts';
import { PeoplePicker } from '../shared/pickers/PeoplePicker.tsx';
import { UnitPicker } from '../shared/pickers/UnitPicker.tsx';
import { useCommon } from '../shared/strings.ts';
import { orderAfter, unitsBeside } from './arrange.ts';
import { filled, shown } from './changes.ts';
import { useT } from './strings.ts';

export const DUTIES = ['head', 'leader', 'clerk'] as const;

type Values = Omit<Unit, 'id' | 'order'> & { code?: string };

/** Edits `unit`, or adds one `inside` another. */
export function UnitDialog({ unit, inside, onClose }: { unit?: Unit; inside?: Unit; onClose(): void }) {
  const t = useT();
  const review = useReview();
  const common = useCommon();
  const directory = useDirectory();
  const [form] = Form.useForm<Values>();
  const likely: UnitKind = !inside ? 'company' : inside.kind === 'company' ? 'department' : 'room';
  const initial = unit ? { ...unit, code: unitCode(unit) } : { kind: likely, parent: inside?.id };
  const kind = Form.useWatch('kind', form) ?? initial.kind;

  function freeId(name: string): string {
    const wanted = unitId(kind, name.slice(0, 60));
    let id = wanted;
    for (let copy = 2; directory.unit(id); copy++) id = `${wanted}~${copy}`;
    return id;
  }

  async function save({ code: typedCode, ...values }: Values) {
    const name = values.name.trim();
    const code = filled(typedCode);
    const id = unit?.id ?? (code ? unitId(kind, code) : freeId(name));
    const order = unit && unit.parent === values.parent ? unit.order : orderAfter(unitsBeside(directory, values));
    const saved = { ...values, id, name, shortName: filled(values.shortName), order };
    if (unit) await review.require({ units: [saved] });
    await shown(client.directory.saveUnit({ unit: saved, create: !unit }));
    navigate('directory', 'units', id);
  }

  return (
    <FormDialog title={t(unit ? 'unit.edit' : 'unit.add')} {...{ form, initial, onClose }} width={680} onSave={save}>
      <div className="lz-form-columns">
        <Form.Item name="name" label={t('unit.name')} rules={[{ required: true, whitespace: true }]}>
          <Input maxLength={LIMITS.name} />
        </Form.Item>
        <Form.Item name="kind" label={t('unit.kind')}>
          <Radio.Group
            block
            optionType="button"
            buttonStyle="solid"
            disabled={unit !== undefined}
            options={UNIT_KINDS.map((value) => ({ value, label: common(`unitKind.${value}`) }))}
          />
        </Form.Item>
        <Form.Item name="parent" label={t('unit.parent')}>
          <UnitPicker kinds={UNIT_KINDS.slice(0, UNIT_KINDS.indexOf(kind) + 1)} placeholder={t('unit.top')} />
        </Form.Item>
        <Form.Item name="code" label={t('unit.code')} extra={!unit && t('unit.codeHint')}>
          <Input disabled={unit !== undefined} maxLength={60} />
        </Form.Item>
      </div>
      {kind === 'company' && (
        <Form.Item name="shortName" label={t('unit.shortName')} extra={t('unit.shortNameHint')}>
          <Input maxLength={LIMITS.name} />
        </Form.Item>
      )}
      <div className="lz-form-columns">
        {DUTIES.map((duty) => (
          <Form.Item key={duty} name={duty} label={t(`unit.${duty}`)} className="lz-form-third">
            <PeoplePicker placeholder={t('unit.vacant')} />
          </Form.Item>
        ))}
      </div>
    </FormDialog>
  );
}
