import { DatePicker, type DatePickerProps } from 'antd';
import dayjs from 'dayjs';
import { useTime } from '../time.ts';

const MINUTE = 'YYYY-MM-DD HH:mm';

interface InstantPickerProps extends Pick<DatePickerProps, 'id' | 'aria-label' | 'placeholder'> {
  value?: number;
  onChange?(at: number | undefined): void;
}

/** An hour is read out as "1 hour", so it is shown as 1 and not as 01. */
const unpadded: DatePickerProps['cellRender'] = (value, { type, originNode }) =>
  type === 'time' ? <div className="ant-picker-time-panel-cell-inner">{String(value)}</div> : originNode;

/** A day and a time, as the workspace's time zone reads them. */
export function InstantPicker({ value, onChange, ...picker }: InstantPickerProps) {
  const time = useTime();
  return (
    <DatePicker
      {...picker}
      className="lz-picker"
      showTime
      showNow={false}
      needConfirm={false}
      format={MINUTE}
      cellRender={unpadded}
      value={value === undefined ? null : dayjs(time.dateTime(value))}
      onChange={(chosen) => onChange?.(chosen ? time.instantOf(chosen.format(MINUTE)) : undefined)}
    />
  );
}
