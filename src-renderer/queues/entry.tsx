import type { TableColumnsType } from 'antd';
import { useEffect, useState } from 'react';
import type { Outputs } from '../shared/api.ts';
import { useNames } from '../shared/directory.ts';
import { useAttemptError } from '../shared/errors.tsx';
import { hrefOf } from '../shared/navigation.ts';
import { useLanguage } from '../shared/preferences.ts';
import { useCommon } from '../shared/strings.ts';
import { useTime } from '../shared/time.ts';
import { useT } from './strings.ts';

export type Entry = Outputs['queues']['list']['items'][number];

function Countdown({ to }: { to: number }) {
  const t = useT();
  const time = useTime();
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1_000);
    return () => clearInterval(timer);
  }, []);
  return to > now ? t('entry.dueIn', { span: time.span(to - now) }) : t('entry.dueNow');
}

export function useEntryColumns(queue: string): TableColumnsType<Entry> {
  const t = useT();
  const common = useCommon();
  const names = useNames();
  const time = useTime();
  const language = useLanguage();
  const errorOf = useAttemptError();
  const workOf = ({ kind, command, effect }: Entry) => {
    if (effect?.kind === 'notice')
      return `${t(`channel.${effect.channel}`)} · ${effect.webhook ?? names.people(effect.people)}`;
    if (!command) return t(`kind.${kind}`);
    return [common(`action.${command.action}`), 'actor' in command && names.person(command.actor)]
      .filter(Boolean)
      .join(' · ');
  };
  return [
    { title: t('entry.work'), width: 170, ellipsis: true, render: (_, entry) => workOf(entry) },
    {
      title: t('entry.document'),
      ellipsis: true,
      render: (_, { instance, title }) =>
        instance ? <a href={hrefOf('instances', instance)}>{title || instance}</a> : '—',
    },
    {
      title: t('entry.cause'),
      ellipsis: true,
      render: (_, { refusal, errors }) => refusal?.message[language] ?? errorOf(errors.at(-1)) ?? '—',
    },
    { title: t('entry.attempts'), width: 84, align: 'right', render: (_, { errors }) => errors.length },
    queue === 'error'
      ? { title: t('entry.next'), width: 130, render: (_, { dueAt = 0 }) => <Countdown to={dueAt} /> }
      : { title: t('entry.stored'), width: 130, render: (_, { storedAt }) => time.brief(storedAt) },
  ];
}

export function EntryDetails({ entry: { command, effect, errors, refusal, state, dueAt } }: { entry: Entry }) {
  const t = useT();
  const time = useTime();
  const language = useLanguage();
  const errorOf = useAttemptError();
  const content = command ?? effect;
  return (
    <div className="entry-details">
      <div>
        <h3>{t('entry.content')}</h3>
        {content ? (
          <pre className="lz-mono lz-prose">{JSON.stringify(content, null, 2)}</pre>
        ) : (
          <p className="lz-faint">{t('entry.secret')}</p>
        )}
      </div>
      <div>
        <h3>{t('entry.errors')}</h3>
        {refusal && <p className="lz-prose">{refusal.message[language]}</p>}
        {!refusal && errors.length === 0 && <p className="lz-faint">{t('entry.noErrors')}</p>}
        {errors.map(({ at, ...attempt }, index) => (
          <p key={`${index} ${at}`} className="lz-prose">
            <span className="lz-faint lz-numeric">{time.format(at, 'yyyy-MM-dd HH:mm:ss')}</span> {errorOf(attempt)}
          </p>
        ))}
        {state === 'retrying' && dueAt && <p className="lz-soft">{t('entry.due', { time: time.brief(dueAt) })}</p>}
      </div>
    </div>
  );
}
