import { Pill } from '../shared/tags.tsx';
import { figure } from './figures.ts';
import { useT } from './strings.ts';

interface CausesProps {
  causes: { cause: string; count: number }[];
  chosen?: string;
  onChoose(cause?: string): void;
}

export function Causes({ causes, chosen, onChoose }: CausesProps) {
  const t = useT();
  return (
    <fieldset className="causes">
      <legend className="lz-unseen">{t('causes')}</legend>
      {causes.map(({ cause, count }) => (
        <button
          key={cause}
          type="button"
          title={cause}
          aria-pressed={cause === chosen}
          onClick={() => onChoose(cause === chosen ? undefined : cause)}
        >
          <span>{cause === 'withheld' ? t('entry.secret') : cause}</span>
          <Pill tone="danger">{figure(count)}</Pill>
        </button>
      ))}
    </fieldset>
  );
}
