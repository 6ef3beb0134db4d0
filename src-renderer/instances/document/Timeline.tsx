import { HistoryOutlined } from '@ant-design/icons';
import { Button, Tooltip } from 'antd';
import { memo, useState } from 'react';
import type { Flow } from '../../../src-main/core/flow/flow.ts';
import type { LogEntry, Move } from '../../../src-main/core/step.ts';
import type { DocumentView } from '../../../src-main/core/view/types.ts';
import { useNames } from '../../shared/directory.ts';
import { Panel } from '../../shared/Page.tsx';
import { useCommon } from '../../shared/strings.ts';
import { PersonAvatar, Pill, useSecrecyName } from '../../shared/tags.tsx';
import { useTime } from '../../shared/time.ts';
import { useT } from '../strings.ts';
import { ImportedHistory } from './ImportedHistory.tsx';
import { useDeed } from './useDeed.ts';

interface TimelineProps {
  view: DocumentView;
  flow: Flow;
  /** The step that the document is shown at. */
  step?: number;
  onStep(step: number): void;
}

const BATCH = 50;
const MOST_MOVES = 6;

export const Timeline = memo(function Timeline({ view, flow, step, onStep }: TimelineProps) {
  const t = useT();
  const time = useTime();
  const deedOf = useDeed(flow);
  const [shown, setShown] = useState(BATCH);
  const undone = new Set(view.log.map(({ undoes }) => undoes));
  if (view.log.length === 0) return null;

  return (
    <Panel title={t('log.title')}>
      <ol className="timeline" reversed>
        {view.log
          .slice(-shown)
          .reverse()
          .map((entry) => {
            const { name, capacity, deed, against } = deedOf(entry);
            const where = [entry.status && flow.nameOf(entry.status), entry.who?.department, time.brief(entry.at)];
            return (
              <li
                key={entry.step}
                aria-current={entry.step === step ? 'step' : undefined}
                data-undone={undone.has(entry.step) || undefined}
              >
                <PersonAvatar name={name} size={26} />
                <div>
                  <div className="timeline-who">
                    <strong>{name}</strong> {capacity && <small>{capacity}</small>}{' '}
                    <Pill tone={against ? 'danger' : entry.disposal ? 'success' : 'neutral'}>{deed}</Pill>{' '}
                    {undone.has(entry.step) && <Pill tone="warning">{t('log.withdrawn')}</Pill>}
                    {view.access !== 'outline' && (
                      <Tooltip title={t('log.asOf')}>
                        <Button
                          type="text"
                          size="small"
                          icon={<HistoryOutlined />}
                          aria-label={t('log.asOfStep', { step: entry.step })}
                          onClick={() => onStep(entry.step)}
                        />
                      </Tooltip>
                    )}
                  </div>
                  <small title={time.dateTime(entry.at)}>{where.filter(Boolean).join(' · ')}</small>
                  {entry.opinion && <blockquote className="lz-prose">{entry.opinion}</blockquote>}
                  <Details entry={entry} flow={flow} />
                  {entry.imported && <ImportedHistory imported={entry.imported} flow={flow} />}
                </div>
              </li>
            );
          })}
      </ol>
      {view.log.length > shown && (
        <Button block onClick={() => setShown(shown + BATCH)}>
          {t('log.earlier', { count: view.log.length - shown })}
        </Button>
      )}
    </Panel>
  );
});

function Details({ entry, flow }: { entry: LogEntry; flow: Flow }) {
  const t = useT();
  const common = useCommon();
  const names = useNames();
  const time = useTime();
  const secrecyName = useSecrecyName();
  const { heading = {}, attachments, fields = {}, people, placement } = entry;
  const list = (words: string[]) => words.join(common('separator'));
  const isFirst = entry.step === 1;

  const isStop = ({ status, people, skipped }: Move) => people || skipped || flow.disposalsFrom(status).length === 0;
  const moves = (entry.moves ?? []).filter(isStop).filter(({ status }) => !isFirst || status !== flow.start.key);
  const typed = Object.keys(fields).filter((key) => !flow.definitions.get(key)?.formula);
  const detached =
    attachments?.removed.filter((id) => !attachments.added.some(({ replaces }) => replaces === id)) ?? [];
  const lines = [
    people?.length && `→ ${names.people(people, undefined, entry.names)}`,
    placement && t(`dialog.placements.${placement}`),
    ...moves
      .slice(0, MOST_MOVES)
      .map(({ status, people = [], skipped }) =>
        [
          `→ ${flow.nameOf(status)}`,
          skipped ? t(`log.skipped.${skipped}`) : names.people(people, undefined, entry.names),
        ]
          .filter(Boolean)
          .join(' · '),
      ),
    moves.length > MOST_MOVES && '→ …',
    entry.direct && t('log.direct'),
    entry.versions && t('log.migrated', entry.versions),
    entry.until && t('log.extended', { time: time.dateTime(entry.until) }),
    entry.documentNumber && t('log.numbered', { number: entry.documentNumber }),
    !isFirst && heading.title !== undefined && `${t('heading.title')} → ${heading.title}`,
    !isFirst && heading.urgency && `${t('heading.urgency')} → ${common(`urgency.${heading.urgency}`)}`,
    !isFirst && heading.secrecy !== undefined && `${t('heading.secrecy')} → ${secrecyName(heading.secrecy)}`,
    !isFirst && typed.length > 0 && t('log.changed', { fields: list(typed.map((key) => flow.labelOf(key))) }),
    attachments?.added.length && t('log.attached', { names: list(attachments.added.map(({ name }) => name)) }),
    detached.length > 0 && t('log.detached', { count: detached.length }),
  ].filter(Boolean);
  return lines.length > 0 && <div className="timeline-details lz-prose">{lines.join('\n')}</div>;
}
