import type { Problem } from '../shared/errors.tsx';
import { useLanguage } from '../shared/preferences.ts';

const MOST_SHOWN = 8;

export function Problems({ id, problems }: { id: string; problems: Problem[] }) {
  const language = useLanguage();
  const messages = [...new Set(problems.map(({ message }) => message[language]))];
  return (
    <div id={id} className="form-problems" aria-live="polite">
      {messages.slice(0, MOST_SHOWN).map((message) => (
        <div key={message}>{message}</div>
      ))}
      {messages.length > MOST_SHOWN && '…'}
    </div>
  );
}
