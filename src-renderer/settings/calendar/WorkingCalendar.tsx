import { LeftOutlined, RightOutlined } from '@ant-design/icons';
import { useQuery } from '@tanstack/react-query';
import { Alert, Button } from 'antd';
import { useState } from 'react';
import { type Calendar, dayOf, hasDataFor } from '../../../src-main/core/time/calendar.ts';
import { api } from '../../shared/api.ts';
import { Loaded } from '../../shared/states.tsx';
import { useNow, useTime } from '../../shared/time.ts';
import { useT } from '../strings.ts';
import { DaysDialog } from './DaysDialog.tsx';
import { DAY_KINDS, daysFrom } from './days.ts';
import { Month } from './Month.tsx';

export function WorkingCalendar() {
  const query = useQuery(api.calendar.get.queryOptions());
  return <Loaded query={query}>{({ days }) => <Year calendar={days} />}</Loaded>;
}

function Year({ calendar }: { calendar: Calendar }) {
  const t = useT();
  const today = useTime().date(useNow());
  const [year, setYear] = useState(Number(today.slice(0, 4)));
  const [editing, setEditing] = useState<string>();
  const dates = daysFrom(`${year}-01-01`, `${year}-12-31`);
  const months = [...Map.groupBy(dates, (date) => date.slice(0, 7))];

  return (
    <div className="lz-stack">
      <div className="lz-row lz-year-bar">
        <Button icon={<LeftOutlined />} aria-label={t('calendar.earlier')} onClick={() => setYear(year - 1)} />
        <h2 aria-live="polite">{year}</h2>
        <Button icon={<RightOutlined />} aria-label={t('calendar.later')} onClick={() => setYear(year + 1)} />
        <span className="lz-panel-note">
          {t('calendar.count', { count: dates.filter((date) => dayOf(calendar, date).working).length })}
        </span>
        {DAY_KINDS.slice(2).map((kind) => (
          <span key={kind} className="lz-pill" data-kind={kind}>
            {t(`calendar.${kind}`)}
          </span>
        ))}
      </div>
      {!hasDataFor(calendar, year) && (
        <Alert
          type="warning"
          showIcon
          className="lz-year-notice"
          title={t('calendar.noData', { year })}
          description={t('calendar.noDataHint')}
        />
      )}
      <div className="lz-months">
        {months.map(([month, days]) => (
          <Month key={month} {...{ calendar, days, today }} onChoose={setEditing} />
        ))}
      </div>
      {editing && <DaysDialog calendar={calendar} date={editing} onClose={() => setEditing(undefined)} />}
    </div>
  );
}
