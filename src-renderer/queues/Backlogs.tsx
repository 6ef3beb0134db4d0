import { Button } from 'antd';
import { useState } from 'react';
import { Panel } from '../shared/Page.tsx';
import { Pill, type Tone } from '../shared/tags.tsx';
import { Delays } from './Delays.tsx';
import { figure, type Statistics, useAge } from './figures.ts';
import { useT } from './strings.ts';

export function Backlogs({ statistics: { outbox, errorQueues, dead, refused } }: { statistics: Statistics }) {
  const t = useT();
  const age = useAge();
  const [editing, setEditing] = useState(false);
  const rows: (Statistics['dead'] & { name: string; note: string; tone: Tone })[] = [
    { ...outbox, name: t('outbox'), note: t('note.outbox'), tone: 'info' },
    ...errorQueues.map((queue, index) => ({
      ...queue,
      name: t('errorQueue', { number: index + 1 }),
      note: t('note.error', { minutes: queue.delayMinutes }),
      tone: 'warning' as const,
    })),
    { ...dead, name: t('queue.dead'), note: t('note.dead'), tone: 'danger' },
    { ...refused, name: t('queue.refused'), note: t('note.refused'), tone: 'danger' },
  ];
  return (
    <Panel flush>
      <table className="backlogs" aria-label={t('backlogs')}>
        <thead>
          <tr>
            <th>
              {t('backlogs')}
              <Button type="link" size="small" onClick={() => setEditing(true)}>
                {t('delays.edit')}
              </Button>
            </th>
            <th>{t('depth')}</th>
            <th>{t('oldest')}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.name}>
              <th scope="row">
                {row.name} <small className="lz-faint">{row.note}</small>
              </th>
              <td>
                <Pill tone={row.depth ? row.tone : 'neutral'}>{figure(row.depth)}</Pill>
              </td>
              <td className="lz-numeric lz-soft">{age(row)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {editing && <Delays queues={errorQueues} onClose={() => setEditing(false)} />}
    </Panel>
  );
}
