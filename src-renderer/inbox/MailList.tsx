import { MailOutlined } from '@ant-design/icons';
import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { Button, Checkbox } from 'antd';
import type { MailKind } from '../../src-main/core/decision.ts';
import { DocumentList, TwoLines } from '../instances/list/DocumentList.tsx';
import { useListing } from '../instances/list/useListing.ts';
import { api, queryClient } from '../shared/api.ts';
import { useNames } from '../shared/directory.ts';
import { useShowError } from '../shared/errors.tsx';
import { hrefOf } from '../shared/navigation.ts';
import { useLanguage } from '../shared/preferences.ts';
import { EmptyState } from '../shared/states.tsx';
import { useCommon } from '../shared/strings.ts';
import { Pill, type Tone } from '../shared/tags.tsx';
import { useT } from './strings.ts';

const TONES: Record<MailKind, Tone> = {
  circulation: 'info',
  inform: 'info',
  main: 'primary',
  copy: 'neutral',
  urge: 'warning',
  reminder: 'warning',
  voided: 'danger',
  refused: 'danger',
};

export function MailList({ person }: { person: string }) {
  const t = useT();
  const common = useCommon();
  const names = useNames();
  const language = useLanguage();
  const dismiss = useMutation(
    api.lists.dismiss.mutationOptions({
      onSuccess: () => queryClient.invalidateQueries({ queryKey: api.lists.key() }),
      onError: useShowError(),
    }),
  );
  const listing = useListing('mail');
  const query = useQuery(
    api.lists.mail.queryOptions({ input: { person, ...listing.input }, placeholderData: keepPreviousData }),
  );
  return (
    <DocumentList
      listing={listing}
      query={query}
      rowKey="mail"
      hrefOf={({ instance }) => (instance ? hrefOf('inbox', 'mail', instance) : undefined)}
      isUnread={({ readAt }) => readAt === undefined}
      noteOf={({ note, refusal }) => refusal?.message[language] ?? note}
      columns={[
        {
          title: t('columns.kind'),
          width: 190,
          render: (_, { mail, kind, unit, readAt }) => (
            <TwoLines note={unit && names.unit(unit)}>
              <Pill tone={TONES[kind]}>{common(`mail.${kind}`)}</Pill>
              {readAt === undefined && <span className="lz-unseen">{t('unread')}</span>}
              {kind === 'refused' && readAt === undefined && (
                <Button type="link" size="small" onClick={() => dismiss.mutate({ person, mail })}>
                  {t('dismiss')}
                </Button>
              )}
            </TwoLines>
          ),
        },
        { title: t('columns.from'), width: 120, render: (_, { from }) => from && names.person(from) },
      ]}
      time={{ title: t('columns.arrived'), of: ({ at }) => at }}
      filters={
        <Checkbox
          checked={listing.filters.unread}
          onChange={({ target }) => listing.filter({ unread: target.checked || undefined })}
        >
          {t('unreadOnly')}
        </Checkbox>
      }
      empty={<EmptyState icon={<MailOutlined />} title={t('empty.mail')} hint={t('empty.mailHint')} />}
    />
  );
}
