import { Alert } from 'antd';
import { useTitle } from '../../instances/useTitle.ts';
import type { Outputs } from '../../shared/api.ts';
import { useLanguage } from '../../shared/preferences.ts';
import { useCommon } from '../../shared/strings.ts';
import { useT } from '../strings.ts';
import '../repair/repair.css';

export type Impact = Outputs['directory']['impact'];

export const isHarmless = ({ stranded, flows }: Impact): boolean => stranded.total + flows.length === 0;

function Lines({ lines }: { lines: [name: string, text: string][] }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <ul className="ops-lines ops-impact" tabIndex={0}>
      {[...lines.entries()].map(([key, [name, text]]) => (
        <li key={key}>
          <strong>{name}</strong>
          <span className="lz-prose">{text}</span>
        </li>
      ))}
    </ul>
  );
}

/** What a change to the directory would leave with nobody. */
export function ImpactView({ impact }: { impact: Impact }) {
  const t = useT();
  const common = useCommon();
  const language = useLanguage();
  const titleOf = useTitle();
  const { stranded, flows, unproved } = impact;
  return (
    <div className="lz-stack">
      {isHarmless(impact) && <Alert type="success" showIcon title={t('impact.none')} />}
      {stranded.total > 0 && (
        <section className="ops-preview">
          <header>
            <strong>{t('impact.stranded', { count: stranded.total })}</strong>
          </header>
          <Lines
            lines={stranded.items.map((row) => [
              titleOf(row.title),
              row.causes.map(({ words }) => words[language]).join('\n'),
            ])}
          />
          <p>{t('impact.strandedHint')}</p>
        </section>
      )}
      {flows.length > 0 && (
        <section className="ops-preview">
          <header>
            <strong>{t('impact.flows')}</strong>
          </header>
          <Lines lines={flows.map(({ name, message }) => [name, message[language]])} />
        </section>
      )}
      {unproved.length > 0 && (
        <small className="lz-soft">{t('impact.unproved', { names: unproved.join(common('separator')) })}</small>
      )}
    </div>
  );
}
