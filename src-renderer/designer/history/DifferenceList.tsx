import { type FlowFile, nameOf } from '../../../src-main/core/flow/schema.ts';
import { Pill } from '../../shared/tags.tsx';
import { useT } from '../strings.ts';
import type { Difference } from './differences.ts';
import { useSettingText } from './useSettingText.ts';

const TONES = { added: 'success', removed: 'danger', changed: 'info' } as const;

export function DifferenceList(props: { before: FlowFile; after: FlowFile; differences: Difference[] }) {
  const t = useT();
  const was = useSettingText(props.before);
  const is = useSettingText(props.after);
  if (props.differences.length === 0) return <p className="setting-note">{t('history.same')}</p>;
  return (
    <ul className="differences">
      {props.differences.map(({ sort, element, change, settings, reordered }) => (
        <li key={`${sort} ${element.key}`}>
          <Pill tone={TONES[change]}>{t(`history.${change}`)}</Pill> <strong>{nameOf(element)}</strong>{' '}
          <span className="lz-faint">{t(`sort.${sort}`)}</span>
          {settings.map(({ key, before, after }) => (
            <div key={key}>
              <span className="lz-soft">{is.label(key)}</span>{' '}
              {before !== undefined && <del>{was.text(key, before)}</del>}{' '}
              {after !== undefined && <ins>{is.text(key, after)}</ins>}
            </div>
          ))}
          {reordered && <div className="lz-soft">{t('history.order')}</div>}
        </li>
      ))}
    </ul>
  );
}
