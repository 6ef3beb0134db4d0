import { useQuery } from '@tanstack/react-query';
import { api } from '../../shared/api.ts';
import { useNames } from '../../shared/directory.ts';
import { hrefOf } from '../../shared/navigation.ts';
import { Panel } from '../../shared/Page.tsx';
import { useCommon } from '../../shared/strings.ts';
import { Pill, StateTag } from '../../shared/tags.tsx';
import { useTime } from '../../shared/time.ts';
import { useT } from '../strings.ts';
import { useTitle } from '../useTitle.ts';
import { Roster } from './Roster.tsx';

export function Related({ id }: { id: string }) {
  const t = useT();
  const names = useNames();
  const title = useTitle();
  const items = useQuery(api.instances.related.queryOptions({ input: { id } })).data?.items ?? [];
  if (items.length === 0) return null;
  return (
    <Panel title={t('related.title')}>
      <ul className="document-related">
        {items.map((related) => (
          <li key={related.instance}>
            <div>
              {related.visible && <a href={hrefOf('instances', related.instance)}>{title(related.title)}</a>}
              <small>
                {[
                  ...new Set([t(`related.${related.relation}`), related.flowName]),
                  names.person(related.starter),
                  related.documentNumber,
                ]
                  .filter(Boolean)
                  .join(' · ')}
              </small>
            </div>
            <StateTag state={related.state} />
          </li>
        ))}
      </ul>
    </Panel>
  );
}

/** Who has signed for an issued document (签收). */
export function Receipts({ id }: { id: string }) {
  const t = useT();
  const common = useCommon();
  const names = useNames();
  const time = useTime();
  const items = useQuery(api.instances.receipts.queryOptions({ input: { id } })).data?.items ?? [];
  if (items.length === 0) return null;
  const signed = items.filter(({ readAt }) => readAt !== undefined).length;
  const lines = items.map(({ mail, person, unit, kind, readAt }) => ({
    key: mail,
    name: unit ? names.unit(unit) : names.person(person),
    detail: [unit && names.person(person), kind === 'copy' && common('mail.copy'), readAt && time.brief(readAt)]
      .filter(Boolean)
      .join(' · '),
    standing:
      readAt === undefined ? <Pill>{t('receipts.unsigned')}</Pill> : <Pill tone="success">{t('receipts.signed')}</Pill>,
  }));
  return (
    <Panel
      title={t('receipts.title')}
      extra={<span className="form-hint">{t('receipts.count', { signed, total: items.length })}</span>}
    >
      <Roster lines={lines} stacked />
    </Panel>
  );
}
