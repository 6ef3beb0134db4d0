import { Form, Input } from 'antd';
import { useNow, useTime } from '../../shared/time.ts';
import { useT } from '../strings.ts';

export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;

/** A form's instant, after the sandbox's clock, typed as the workspace's time zone reads it. */
export function TimeItem({ name, label }: { name: string; label: string }) {
  const t = useT();
  const time = useTime();
  const now = useNow();
  return (
    <Form.Item
      name={name}
      label={label}
      rules={[{ required: true, type: 'number', min: now + 1, message: t('clock.past') }]}
      getValueProps={(at?: number) => ({ defaultValue: at && time.format(at, "yyyy-MM-dd'T'HH:mm") })}
      getValueFromEvent={({ target: { value } }) => (value ? time.instantOf(value) : undefined)}
    >
      <Input type="datetime-local" />
    </Form.Item>
  );
}
