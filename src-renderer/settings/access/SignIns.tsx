import { useQuery } from '@tanstack/react-query';
import { Button } from 'antd';
import { api, client, type Outputs } from '../../shared/api.ts';
import { useConfirm } from '../../shared/confirm.ts';
import { useNames } from '../../shared/directory.ts';
import { ListPanel } from '../../shared/ListPanel.tsx';
import { RecordTable } from '../../shared/RecordTable.tsx';
import { refetching } from '../../shared/refetching.ts';
import { Loaded } from '../../shared/states.tsx';
import { useTime } from '../../shared/time.ts';
import { useT } from '../strings.ts';

type SignIn = Outputs['session']['list'][number];

export function SignIns() {
  const t = useT();
  const time = useTime();
  const names = useNames();
  const confirm = useConfirm();
  const query = useQuery(api.session.list.queryOptions());
  const who = ({ person, owner }: SignIn) => (owner || !person ? t('sessions.owner') : names.person(person));
  const end = (signIn: SignIn) =>
    confirm({ title: t('sessions.endTitle', { name: who(signIn) }), okText: t('sessions.end') }, () =>
      refetching(api.session.list.key(), client.session.revoke({ id: signIn.id })),
    );
  return (
    <ListPanel title={t('sessions.title')} hint={t('sessions.hint')}>
      <Loaded query={query}>
        {(signIns) => (
          <RecordTable
            rowKey="id"
            rows={signIns}
            columns={[
              { title: t('sessions.person'), render: who },
              { title: t('sessions.since'), dataIndex: 'createdAt', render: (at: number) => time.dateTime(at) },
              { title: t('sessions.until'), dataIndex: 'expiresAt', render: (at: number) => time.dateTime(at) },
            ]}
            actions={(signIn) => (
              <Button type="text" danger aria-label={`${t('sessions.end')} ${who(signIn)}`} onClick={() => end(signIn)}>
                {t('sessions.end')}
              </Button>
            )}
            empty={<p className="lz-no-records">{t('sessions.none')}</p>}
          />
        )}
      </Loaded>
    </ListPanel>
  );
}
