import { Form, Input, Radio } from 'antd';
import { LIMITS } from '../../../src-main/core/limits.ts';
import { type Calendar, dayOf } from '../../../src-main/core/time/calendar.ts';
import { api, client } from '../../shared/api.ts';
import { DayRange } from '../../shared/DayRange.tsx';
import { FormDialog } from '../../shared/FormDialog.tsx';
import { useLanguage } from '../../shared/preferences.ts';
import { refetching } from '../../shared/refetching.ts';
import { useT } from '../strings.ts';
import { daysFrom, kindOfDay, lengthOf } from './days.ts';
import { holidayIn } from './holidays.ts';

const CHOICES = ['holiday', 'makeUp', 'ordinary'] as const;
const MOST_DAYS = 366;

interface Values {
  first: string;
  last: string;
  choice: (typeof CHOICES)[number];
  name?: string;
}

export function DaysDialog({ calendar, date, onClose }: { calendar: Calendar; date: string; onClose(): void }) {
  const t = useT();
  const language = useLanguage();
  const [form] = Form.useForm<Values>();
  const kind = kindOfDay(calendar, date);
  const likely = kind === 'working' ? 'holiday' : kind === 'weekend' ? 'makeUp' : kind;

  async function save({ first, last, choice, name }: Values) {
    if (lengthOf(first, last) > MOST_DAYS) throw new Error(t('calendar.tooLong', { count: MOST_DAYS }));
    const day =
      choice === 'ordinary' ? null : { working: choice === 'makeUp', name: holidayIn('zh', name?.trim() || undefined) };
    const days = Object.fromEntries(daysFrom(first, last).map((each) => [each, day]));
    await refetching(api.calendar.key(), client.calendar.setDays({ days }));
  }

  return (
    <FormDialog<Values>
      title={t('calendar.edit')}
      form={form}
      initial={{ first: date, last: date, choice: likely, name: holidayIn(language, dayOf(calendar, date).name) }}
      onSave={save}
      onClose={onClose}
    >
      <DayRange />
      <Form.Item name="choice" label={t('calendar.kind')} extra={t('calendar.standing')}>
        <Radio.Group
          block
          optionType="button"
          buttonStyle="solid"
          options={CHOICES.map((value) => ({ value, label: t(`calendar.${value}`) }))}
        />
      </Form.Item>
      <Form.Item name="name" label={t('calendar.name')}>
        <Input
          maxLength={LIMITS.name}
          placeholder={t('calendar.namePlaceholder')}
          disabled={Form.useWatch('choice', form) === 'ordinary'}
        />
      </Form.Item>
    </FormDialog>
  );
}
