import { DatePicker, Form } from 'antd';
import dayjs, { type Dayjs } from 'dayjs';
import { useCommon } from './strings.ts';

const asText = {
  getValueProps: (day?: string) => ({ value: day ? dayjs(day) : null }),
  normalize: (day: Dayjs | null) => day?.format('YYYY-MM-DD'),
};

/** A form's `first` and `last` days, both as `YYYY-MM-DD`. */
export function DayRange() {
  const common = useCommon();
  const form = Form.useFormInstance();
  async function validator(_: unknown, last: string) {
    if (last < form.getFieldValue('first')) throw new Error(common('days.backwards'));
  }
  return (
    <div className="lz-form-columns">
      <Form.Item name="first" label={common('days.first')} {...asText}>
        <DatePicker className="lz-picker" allowClear={false} />
      </Form.Item>
      <Form.Item name="last" label={common('days.last')} dependencies={['first']} rules={[{ validator }]} {...asText}>
        <DatePicker className="lz-picker" allowClear={false} />
      </Form.Item>
    </div>
  );
}
