import { Button } from 'antd';
import { useState } from 'react';
import { hrefOf } from '../shared/navigation.ts';
import { useLanguage } from '../shared/preferences.ts';
import { Pill, type Tone } from '../shared/tags.tsx';
import { type Cause, type Mending, mendingOf, type StuckRow } from './repair/remedies.ts';
import { useT } from './strings.ts';
import '../instances/list/list.css';

const CAUSES_SHOWN = 3;
const TONES: Partial<Record<Cause['kind'], Tone>> = {
  retrying: 'warning',
  heldDeadline: 'warning',
  overdue: 'warning',
  suspended: 'neutral',
  idle: 'neutral',
};

/** Why one document is stuck, with the buttons that mend each cause. */
export function Causes({ row, onMend }: { row: StuckRow; onMend(mending: Mending): void }) {
  const t = useT();
  const language = useLanguage();
  const [all, setAll] = useState(false);
  const shown = (all ? row.causes : row.causes.slice(0, CAUSES_SHOWN)).map((cause, key) => ({ cause, key }));
  return (
    <>
      {shown.map(({ cause, key }) => (
        <div key={key} className="ops-cause">
          <span>
            <Pill tone={TONES[cause.kind] ?? 'danger'}>{t(`kind.${cause.kind}`)}</Pill>
          </span>
          <span className="lz-prose">
            {cause.words[language]}{' '}
            {cause.at.instance !== row.instance && (
              <a href={hrefOf('instances', cause.at.instance)}>{t('stuck.root')}</a>
            )}
          </span>
          <span className="ops-remedies">
            {cause.remedies.map(({ action }, rank) => (
              <Button
                key={action}
                size="small"
                type={rank === 0 ? 'default' : 'text'}
                onClick={() => onMend(mendingOf(action, [cause]))}
              >
                {t(`action.${action}`)}
              </Button>
            ))}
          </span>
        </div>
      ))}
      {shown.length < row.causes.length && (
        <Button type="link" size="small" onClick={() => setAll(true)}>
          {t('stuck.more', { count: row.causes.length - shown.length })}
        </Button>
      )}
    </>
  );
}
