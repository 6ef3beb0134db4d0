import { useEffect, useId, useRef } from 'react';
import { whenFreeToLeave } from '../../shared/navigation.ts';
import { useLanguage } from '../../shared/preferences.ts';
import { useCommon } from '../../shared/strings.ts';
import { useStepping } from '../sandbox/store.ts';
import { useT } from '../strings.ts';
import { Clock } from '../tools/Clock.tsx';
import { useStepText } from './useStepText.ts';

/** The walk so far. Choosing a step goes back, or forward again, to just after it. */
export function Steps() {
  const t = useT();
  const common = useCommon();
  const language = useLanguage();
  const heading = useId();
  const { stage, script, sandbox, stopped, rewind } = useStepping();
  const textOf = useStepText(stage.setup);
  const position = sandbox.taken.length;
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    list.current?.children[position]?.scrollIntoView({ block: 'nearest' });
  }, [position]);

  const rows = [{ text: t(stage.copied ? 'steps.copied' : 'steps.beginning'), details: [] }, ...script.map(textOf)];
  return (
    <section className="stepper-steps" aria-labelledby={heading}>
      <h2 id={heading}>{t('steps.title')}</h2>
      <ol className="stepper-list" ref={list}>
        {rows.map(({ text, details = [] }, number) => {
          const { refusal, failure } = (number === position + 1 ? stopped : sandbox.taken[number - 1]) ?? {};
          return (
            <li key={number} data-ahead={(number > position && !failure) || undefined}>
              <button
                type="button"
                aria-current={number === position ? 'step' : undefined}
                title={t('steps.rewind')}
                onClick={() => whenFreeToLeave(() => void rewind(number))}
              >
                <span className="stepper-mark stepper-number">{number}</span>
                <span>
                  {text}
                  {details.length > 0 && <small>{details.join(common('separator'))}</small>}
                  {refusal && (
                    <small className="stepper-wrong">{t('steps.refused', { cause: refusal.message[language] })}</small>
                  )}
                  {failure && !refusal && (
                    <small className="stepper-wrong">{t('steps.failed', { cause: failure.cause[language] })}</small>
                  )}
                </span>
              </button>
            </li>
          );
        })}
      </ol>
      <Clock />
    </section>
  );
}
