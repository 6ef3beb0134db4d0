import { ClockCircleOutlined, DownOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import { useState } from 'react';
import { useShowError } from '../../shared/errors.tsx';
import { FormDialog } from '../../shared/FormDialog.tsx';
import { MenuButton } from '../../shared/MenuButton.tsx';
import { useNow, useTime } from '../../shared/time.ts';
import { useStepping } from '../sandbox/store.ts';
import { useT } from '../strings.ts';
import { DAY, HOUR, TimeItem } from './TimeItem.tsx';

export function Clock() {
  const t = useT();
  const time = useTime();
  const now = useNow();
  const showError = useShowError();
  const { sandbox, take } = useStepping();
  const [choosing, setChoosing] = useState(false);
  const moveTo = (at: number) => take({ clock: time.iso(at) });
  const choice = (key: 'hour' | 'day' | 'alarm', at: number | undefined) => ({
    key,
    label: t(`clock.${key}`),
    extra: at && time.dateTime(at),
    disabled: at === undefined,
    onClick: () => at && moveTo(Math.max(at, now)).catch(showError),
  });
  const items = [
    choice('alarm', sandbox.nextAlarm()),
    choice('hour', now + HOUR),
    choice('day', now + DAY),
    { key: 'choose', label: t('clock.choose'), onClick: () => setChoosing(true) },
  ];
  return (
    <>
      <MenuButton items={items} placement="topLeft">
        <Button className="stepper-clock lz-numeric" icon={<ClockCircleOutlined aria-hidden />}>
          <span className="lz-unseen">{t('clock.move')}</span> {time.format(now, 'yyyy-MM-dd EEE HH:mm')}
          <DownOutlined aria-hidden />
        </Button>
      </MenuButton>
      {choosing && (
        <FormDialog<{ at: number }>
          width={400}
          title={t('clock.move')}
          okText={t('clock.move')}
          initial={{ at: now + DAY }}
          onSave={({ at }) => moveTo(at)}
          onClose={() => setChoosing(false)}
        >
          <TimeItem name="at" label={t('clock.to')} />
        </FormDialog>
      )}
    </>
  );
}
