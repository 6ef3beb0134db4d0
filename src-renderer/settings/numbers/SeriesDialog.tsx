import { Checkbox, Form, Input, InputNumber } from 'antd';
import { LIMITS } from '../../../src-main/core/limits.ts';
import { DEFAULT_PATTERN, type Series, seriesSchema } from '../../../src-main/core/numbers.ts';
import { api, client } from '../../shared/api.ts';
import { FormDialog } from '../../shared/FormDialog.tsx';
import { FormLines } from '../../shared/FormLines.tsx';
import { UnitPicker } from '../../shared/pickers/UnitPicker.tsx';
import { refetching } from '../../shared/refetching.ts';
import { useT } from '../strings.ts';
import { NextNumbers, type SeriesInUse, useThisYear } from './NextNumbers.tsx';

const COMPANIES = ['company'] as const;

/** The form remembers a line's company after the series has stopped counting by company. */
const tidied = (series: Series): Series => ({
  ...series,
  key: series.key.trim(),
  starts: series.starts?.map((start) => (series.perCompany ? start : { ...start, company: undefined })),
});

export function SeriesDialog({ series, taken, onClose }: { series?: SeriesInUse; taken: string[]; onClose(): void }) {
  const t = useT();
  const year = useThisYear();
  const [form] = Form.useForm<Series>();
  const { key = '', pattern = DEFAULT_PATTERN, perCompany = false, starts = [] } = series ?? {};
  const initial = { key, pattern, perCompany, starts };
  const typed = tidied({ ...initial, ...Form.useWatch([], form) });
  const required = { required: true };

  async function checkKey(_: unknown, value: string) {
    if (!series && taken.includes(value.trim())) throw new Error(t('numbers.taken'));
  }
  async function checkPattern(_: unknown, value: string) {
    const trial = { key: 'any', pattern: value, perCompany: form.getFieldValue('perCompany') };
    if (!seriesSchema.safeParse(trial).success) throw new Error(t('numbers.badPattern'));
  }
  const save = (values: Series) => refetching(api.numbers.key(), client.numbers.saveSeries(tidied(values)));

  return (
    <FormDialog
      title={t(series ? 'numbers.edit' : 'numbers.add')}
      width={680}
      {...{ form, initial, onClose }}
      onSave={save}
    >
      <div className="lz-example">
        <small className="lz-faint">{t('numbers.next')}</small>
        <output aria-label={t('numbers.next')}>
          <NextNumbers series={typed} counters={series?.counters} />
        </output>
      </div>
      <div className="lz-series-head">
        <Form.Item
          name="key"
          label={t('numbers.series')}
          rules={[{ ...required, whitespace: true }, { validator: checkKey }]}
        >
          <Input disabled={series !== undefined} maxLength={LIMITS.name} />
        </Form.Item>
        <Form.Item
          name="pattern"
          label={t('numbers.pattern')}
          extra={t('numbers.patternHint')}
          dependencies={['perCompany']}
          required
          rules={[{ validator: checkPattern }]}
        >
          <Input className="lz-mono" maxLength={LIMITS.name} />
        </Form.Item>
      </div>
      <Form.Item name="perCompany" valuePropName="checked">
        <Checkbox>{t('numbers.perCompany')}</Checkbox>
      </Form.Item>
      <FormLines
        name="starts"
        title={t('numbers.starts')}
        hint={t('numbers.startsHint')}
        addLabel={t('numbers.addStart')}
        removeLabel={(number) => t('numbers.removeStart', { number })}
        blank={{ year }}
      >
        {(index) => (
          <>
            <Form.Item name={[index, 'year']} rules={[required]} className="lz-form-narrow">
              <InputNumber aria-label={t('numbers.year')} min={1949} max={9999} precision={0} controls={false} />
            </Form.Item>
            {typed.perCompany && (
              <Form.Item name={[index, 'company']} rules={[required]}>
                <UnitPicker aria-label={t('numbers.company')} placeholder={t('numbers.company')} kinds={COMPANIES} />
              </Form.Item>
            )}
            <Form.Item name={[index, 'number']} rules={[required]} className="lz-form-narrow">
              <InputNumber
                aria-label={t('numbers.first')}
                placeholder={t('numbers.first')}
                min={1}
                precision={0}
                controls={false}
              />
            </Form.Item>
          </>
        )}
      </FormLines>
    </FormDialog>
  );
}
