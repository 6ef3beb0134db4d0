import { Form } from 'antd';
import { InstantPicker } from '../../shared/pickers/InstantPicker.tsx';
import { useNow } from '../../shared/time.ts';
import { useT } from '../strings.ts';

export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;

/** A form's instant, after the sandbox's clock. */
export function TimeItem({ name, label }: { name: string; label: string }) {
  const t = useT();
  const now = useNow();
  return (
    <Form.Item
      name={name}
      label={label}
      rules={[{ required: true, type: 'number', min: now + 1, message: t('clock.past') }]}
    >
      <InstantPicker />
    </Form.Item>
  );
}
