import { CheckCircleOutlined, StopOutlined } from '@ant-design/icons';
import { useTitle } from '../../instances/useTitle.ts';
import { useNames } from '../../shared/directory.ts';
import { useLanguage } from '../../shared/preferences.ts';
import { useCommon } from '../../shared/strings.ts';
import { useTime } from '../../shared/time.ts';
import { zh } from '../locales/zh.ts';
import { useT } from '../strings.ts';
import type { Preview } from './plan.ts';

const MOST_LISTED = 100;

type Refusal = NonNullable<Preview['refusal']>;
type Outcome = NonNullable<Preview['outcome']>;
export type Line = Pick<Preview, 'title' | 'outcome'> & {
  refusal?: Pick<Refusal, 'message'> & Partial<Pick<Refusal, 'code'>>;
};

/** The engine words these for the person who handles a document, or for a program. */
const isReworded = (code: string): code is keyof typeof zh.refused => Object.hasOwn(zh.refused, code);

/** Those that are refused come first, since they are what needs reading. */
export function Previews({ lines }: { lines: Line[] }) {
  const t = useT();
  const common = useCommon();
  const language = useLanguage();
  const names = useNames();
  const time = useTime();
  const titleOf = useTitle();

  const listed = ({ items, total }: Outcome['opened']) =>
    items.map(({ person, statusName }) => `${names.person(person)} · ${statusName}`).join(common('separator')) +
    (total > items.length ? '…' : '');
  function told({ closed, opened, state, until, versions, fields, relatives }: Outcome): string {
    const parts = [
      versions && t('repair.versions', versions),
      closed.total > 0 && !versions && t('repair.closes', { items: listed(closed) }),
      opened.total > 0 && t('repair.opens', { items: listed(opened) }),
      state && t('repair.becomes', { state: common(`state.${state}`) }),
      until && t('repair.due', { time: time.dateTime(until) }),
      fields.length > 0 && t('repair.changes', { fields: fields.join(common('separator')) }),
      relatives > 0 && t('repair.relatives', { count: relatives }),
    ];
    return parts.filter(Boolean).join('\n') || t('repair.inPlace');
  }

  const why = ({ code, message }: NonNullable<Line['refusal']>) =>
    code && isReworded(code) ? t(`refused.${code}`) : message[language];
  const sorted = lines
    .map((line, key) => ({ ...line, key }))
    .sort((one, other) => Number(!one.refusal) - Number(!other.refusal));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <ul className="ops-lines" tabIndex={0}>
      {sorted.slice(0, MOST_LISTED).map(({ key, title, refusal, outcome }) => (
        <li key={key} data-refused={refusal ? true : undefined}>
          {refusal ? <StopOutlined aria-hidden /> : <CheckCircleOutlined aria-hidden />}
          <strong>{titleOf(title)}</strong>
          <span className="lz-prose">{refusal ? why(refusal) : outcome ? told(outcome) : t('repair.again')}</span>
        </li>
      ))}
      {lines.length > MOST_LISTED && (
        <li className="ops-more">{t('repair.andMore', { count: lines.length - MOST_LISTED })}</li>
      )}
    </ul>
  );
}
