import { useInfiniteQuery } from '@tanstack/react-query';
import { Checkbox, type TableColumnsType } from 'antd';
import { useState } from 'react';
import { api, BY_CURSOR, type Outputs } from '../../shared/api.ts';
import { useNames } from '../../shared/directory.ts';
import { useAttemptError } from '../../shared/errors.tsx';
import { LoadMore } from '../../shared/LoadMore.tsx';
import { hrefOf } from '../../shared/navigation.ts';
import { Panel } from '../../shared/Page.tsx';
import { RecordTable } from '../../shared/RecordTable.tsx';
import { Loaded } from '../../shared/states.tsx';
import { Pill } from '../../shared/tags.tsx';
import { useTime } from '../../shared/time.ts';
import { useT } from './strings.ts';

type Delivery = Outputs['notices']['deliveries']['items'][number];

export function Deliveries() {
  const t = useT();
  const errorOf = useAttemptError();
  const names = useNames();
  const time = useTime();
  const [failed, setFailed] = useState(false);
  const pages = useInfiniteQuery(
    api.notices.deliveries.infiniteOptions({
      input: (cursor: string | undefined) => ({ failed, cursor }),
      ...BY_CURSOR,
    }),
  );
  const columns: TableColumnsType<Delivery> = [
    { title: t('log.at'), width: 130, render: (_, { at }) => time.brief(at) },
    { title: t('log.channel'), width: 120, render: (_, { channel }) => t(`channel.${channel}`) },
    { title: t('log.event'), width: 100, render: (_, { event }) => t(`event.${event}`) },
    {
      title: t('test.recipient'),
      width: 120,
      ellipsis: true,
      render: (_, { channel, recipient }) => (channel === 'webhook' ? recipient : names.person(recipient)),
    },
    {
      title: t('log.document'),
      ellipsis: true,
      render: (_, { instance, title }) =>
        instance ? <a href={hrefOf('instances', instance)}>{title || instance}</a> : '—',
    },
    {
      title: t('log.result'),
      width: '32%',
      render: (_, { error, errorZh }) => (
        <span className="lz-prose">
          <Pill tone={error ? 'danger' : 'success'}>{t(error ? 'log.failed' : 'log.sent')}</Pill>{' '}
          {errorOf({ error, errorZh })}
        </span>
      ),
    },
  ];
  const filter = (
    <Checkbox checked={failed} onChange={({ target }) => setFailed(target.checked)}>
      {t('log.failedOnly')}
    </Checkbox>
  );
  return (
    <Panel flush title={t('log.title')} extra={filter}>
      <Loaded query={pages}>
        {(data) => (
          <RecordTable
            unpaged
            rowKey="id"
            rows={data.pages.flatMap(({ items }) => items)}
            columns={columns}
            empty={<p className="lz-no-records">{t('log.none')}</p>}
          />
        )}
      </Loaded>
      <LoadMore query={pages} />
    </Panel>
  );
}
