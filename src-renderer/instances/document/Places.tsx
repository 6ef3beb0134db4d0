import type { Flow } from '../../../src-main/core/flow/flow.ts';
import { nameOf } from '../../../src-main/core/flow/schema.ts';
import type { DocumentView, Place } from '../../../src-main/core/view/types.ts';
import { useNames } from '../../shared/directory.ts';
import { Panel } from '../../shared/Page.tsx';
import { useCommon } from '../../shared/strings.ts';
import { DueTag, Pill } from '../../shared/tags.tsx';
import { useTime } from '../../shared/time.ts';
import { useT } from '../strings.ts';
import { Roster, type RosterLine } from './Roster.tsx';

interface PlacesProps {
  view: DocumentView;
  flow: Flow;
}

export function Places({ view, flow }: PlacesProps) {
  const t = useT();
  const time = useTime();
  const last = view.log.findLast(({ moves }) => moves?.length)?.moves?.at(-1)?.status;
  if (view.places.length === 0 && view.endedAt === undefined) return null;
  return (
    <Panel title={t('places.title')}>
      {view.endedAt !== undefined && (
        <div className="lz-row">
          {view.state === 'completed' && last && <strong>{flow.nameOf(last)}</strong>}
          <span className="lz-faint">{t('places.ended', { time: time.brief(view.endedAt) })}</span>
        </div>
      )}
      {view.places.map((place) => (
        <OnePlace
          key={JSON.stringify([place.status, place.parked, place.seats?.[0]?.person])}
          view={view}
          flow={flow}
          place={place}
        />
      ))}
    </Panel>
  );
}

function OnePlace({ view, flow, place }: PlacesProps & { place: Place }) {
  const t = useT();
  const common = useCommon();
  const names = useNames();
  const time = useTime();
  const { status, mode = 'any', seats = [], children = [] } = place;
  const sends = view.log.filter((entry) => entry.action === 'send' && entry.status === status);
  const votes = new Map(sends.map((entry) => [entry.onBehalfOf?.id ?? entry.actor, entry.disposal]));

  const seatLines = seats.map(({ person, state, assists, delegate }): RosterLine => {
    const vote = state === 'sent' ? flow.disposal(votes.get(person) ?? '') : undefined;
    const tone = ({ open: 'primary', waiting: 'neutral', sent: vote?.against ? 'danger' : 'success' } as const)[state];
    const role = mode === 'lead' ? t(assists ? 'places.assists' : 'places.lead') : undefined;
    return {
      key: person,
      name: names.person(person),
      detail: delegate ? t('places.delegated', { name: names.person(delegate) }) : (role ?? names.postOf(person)),
      standing: <Pill tone={tone}>{vote ? nameOf(vote) : t(`places.${state}`)}</Pill>,
    };
  });
  const childLines = children.map(({ person, instance, outcome }): RosterLine => {
    const state = outcome ? 'ended' : instance ? 'running' : 'waiting';
    const tone = ({ ended: 'success', running: 'primary', waiting: 'neutral' } as const)[state];
    const standing = <Pill tone={tone}>{t(`places.child.${state}`)}</Pill>;
    return { key: person, name: names.person(person), detail: names.postOf(person), standing };
  });
  const sent = seats.filter(({ state }) => state === 'sent').length;
  const facts = [
    place.parked ? t('places.parked') : t('places.since', { time: time.brief(place.since) }),
    mode !== 'any' && seats.length > 1 && t('places.votes', { sent, total: seats.length }),
  ];

  return (
    <div className="document-place">
      <div className="lz-row">
        <strong>{flow.nameOf(status)}</strong>
        {mode !== 'any' && <Pill>{common(`mode.${mode}`)}</Pill>}
        {place.due !== undefined && !place.parked && view.state !== 'suspended' && <DueTag due={place.due} />}
      </div>
      <div className="form-hint">{facts.filter(Boolean).join(' · ')}</div>
      <Roster lines={[...seatLines, ...childLines]} />
    </div>
  );
}
