import { useAttemptError } from '../shared/errors.tsx';
import { Pill } from '../shared/tags.tsx';
import { figure } from './figures.ts';
import { useT } from './strings.ts';

interface CausesProps {
  causes: { cause: string; causeZh?: string; count: number }[];
  chosen?: string;
  onChoose(cause?: string): void;
}

export function Causes({ causes, chosen, onChoose }: CausesProps) {
  const t = useT();
  const errorOf = useAttemptError();
  const told = causes.map(({ cause, causeZh, count }) => ({
    cause,
    count,
    text: cause === 'withheld' ? t('entry.secret') : errorOf({ error: cause, errorZh: causeZh }),
  }));
  return (
    <fieldset className="causes">
      <legend className="lz-unseen">{t('causes')}</legend>
      {told.map(({ cause, count, text }) => (
        <button
          key={cause}
          type="button"
          title={text}
          aria-pressed={cause === chosen}
          onClick={() => onChoose(cause === chosen ? undefined : cause)}
        >
          <span>{text}</span>
          <Pill tone="danger">{figure(count)}</Pill>
        </button>
      ))}
    </fieldset>
  );
}
