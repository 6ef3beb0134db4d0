import { Fragment } from 'react';
import { createPortal } from 'react-dom';
import type { Row } from '../../../src-main/core/fields/schema.ts';
import { isEmpty } from '../../../src-main/core/fields/values.ts';
import type { Flow } from '../../../src-main/core/flow/flow.ts';
import { nameOf } from '../../../src-main/core/flow/schema.ts';
import { LIMITS } from '../../../src-main/core/limits.ts';
import { own } from '../../../src-main/core/names.ts';
import type { LogEntry } from '../../../src-main/core/step.ts';
import type { DocumentView } from '../../../src-main/core/view/types.ts';
import { isWide } from '../../form/DocumentForm.tsx';
import { LineItems } from '../../form/LineItems.tsx';
import { useValueText } from '../../form/useValueText.ts';
import { useDirectory, useNames } from '../../shared/directory.ts';
import { useSession } from '../../shared/session.ts';
import { useCommon } from '../../shared/strings.ts';
import { useSecrecyName } from '../../shared/tags.tsx';
import { useNow, useTime } from '../../shared/time.ts';
import { useT } from '../strings.ts';
import { useDeed } from './useDeed.ts';
import './slip.css';

interface SlipProps {
  view: DocumentView;
  flow: Flow;
}

/** A slip goes on top of the document, so it carries only the opening of a long text. */
const LONGEST_TEXT = 300;
const SIGNED: LogEntry['action'][] = ['send', 'return', 'reply', 'read', 'void'];

/** The slip (办文单) on screen, and a copy outside the shell that is all that prints. */
export function RoutingSlip(props: SlipProps) {
  return (
    <>
      <Slip {...props} />
      {createPortal(
        <div className="slip-printed">
          <Slip {...props} />
        </div>,
        document.body,
      )}
    </>
  );
}

function Slip({ view, flow }: SlipProps) {
  const t = useT();
  const common = useCommon();
  const names = useNames();
  const time = useTime();
  const now = useNow();
  const directory = useDirectory();
  const secrecyName = useSecrecyName();
  const valueText = useValueText();
  const { person, workspace } = useSession();
  const place = directory.placeOf(directory.postOf({ person: view.starter, post: view.starterPost }));
  const filled = flow.fields.filter(({ key }) => !isEmpty(own(view.fields, key)));

  const pairs = [
    [t('heading.starter'), names.person(view.starter)],
    [t('slip.department'), view.log[0]?.who?.department ?? place.department?.name ?? ''],
    [t('heading.startedAt'), time.format(view.startedAt, t('slip.day'))],
    [t('heading.state'), common(`state.${view.state}`)],
    ...filled
      .filter((field) => !isWide(field))
      .map((field) => [nameOf(field), valueText(field, own(view.fields, field.key))]),
  ];
  const abridge = (text: string) =>
    text.length > LONGEST_TEXT ? text.slice(0, LONGEST_TEXT) + t('slip.abridged') : text;

  return (
    <article className="slip">
      <div className="slip-issuer">{place.company?.name ?? workspace.name}</div>
      <h2>{t('slip.title', { flow: flow.name })}</h2>
      <div className="slip-marks">
        <span>
          <b>{t('heading.urgency')}</b> {common(`urgency.${view.urgency}`)}
        </span>
        <span>
          <b>{t('heading.secrecy')}</b> {secrecyName(view.secrecy)}
        </span>
        <span>
          <b>{t('heading.number')}</b> {view.documentNumber}
        </span>
      </div>
      <table>
        <colgroup>
          <col className="slip-label" />
          <col />
          <col className="slip-label" />
          <col />
        </colgroup>
        <tbody>
          <tr>
            <th>{t('heading.title')}</th>
            <td colSpan={3} className="slip-title">
              {view.title}
            </td>
          </tr>
          {[...Map.groupBy(pairs, (_, index) => Math.floor(index / 2))].map(([line, cells]) => (
            <tr key={line}>
              {cells.map(([label, value]) => (
                <Fragment key={label}>
                  <th>{label}</th>
                  <td colSpan={cells.length === 1 ? 3 : 1}>{value}</td>
                </Fragment>
              ))}
            </tr>
          ))}
          {filled.filter(isWide).map((field) => (
            <tr key={field.key}>
              <th>{nameOf(field)}</th>
              <td colSpan={3}>
                {field.type === 'table' ? (
                  <LineItems field={field} rows={own(view.fields, field.key) as Row[]} pageSize={LIMITS.tableRows} />
                ) : (
                  abridge(valueText(field, own(view.fields, field.key)).replace(/\n+/g, '\n'))
                )}
              </td>
            </tr>
          ))}
          <Opinions view={view} flow={flow} />
          <tr>
            <th>{t('slip.attachments')}</th>
            <td colSpan={3}>{view.attachments.map(({ name }, index) => `${index + 1}. ${name}`).join('\n')}</td>
          </tr>
        </tbody>
      </table>
      <div className="slip-foot">
        <span>{view.id}</span>
        <span>
          {t('slip.printed', { name: person === null ? '' : names.person(person), time: time.dateTime(now) })}
        </span>
      </div>
    </article>
  );
}

/** A box for each status where someone has signed or is to sign, in the order first reached. */
function Opinions({ view, flow }: SlipProps) {
  const t = useT();
  const time = useTime();
  const deedOf = useDeed(flow);
  const undone = new Set(view.log.map(({ undoes }) => undoes));
  const signed = view.log.filter(
    ({ step, action, disposal, opinion }) => !undone.has(step) && (SIGNED.includes(action) || disposal || opinion),
  );
  const boxes = Map.groupBy(signed, (entry) => {
    if (entry.action === 'read') return t('slip.readers');
    return entry.status ? flow.nameOf(entry.status) : deedOf(entry).deed;
  });
  for (const { status } of view.places) boxes.set(flow.nameOf(status), boxes.get(flow.nameOf(status)) ?? []);

  return [...boxes].map(([label, entries]) => (
    <tr key={label} className="slip-opinions">
      <th>{label}</th>
      <td colSpan={3}>
        {entries.map((entry) => {
          const { name, capacity, deed } = deedOf(entry);
          return (
            <div key={entry.step}>
              <p>
                <small>〔{deed}〕</small>
                {entry.opinion}
              </p>
              <div className="slip-signature">
                <small>{entry.who?.department}</small> <strong>{name}</strong> {capacity && <small>{capacity}</small>}{' '}
                <small>{time.format(entry.at, t('slip.day'))}</small>
              </div>
            </div>
          );
        })}
      </td>
    </tr>
  ));
}
