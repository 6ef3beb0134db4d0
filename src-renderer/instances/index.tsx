import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { api } from '../shared/api.ts';
import { useNames } from '../shared/directory.ts';
import { hrefOf, useRoute } from '../shared/navigation.ts';
import { Page } from '../shared/Page.tsx';
import { useSession } from '../shared/session.ts';
import { EmptyState } from '../shared/states.tsx';
import { StateTag } from '../shared/tags.tsx';
import { DocumentPage } from './document/DocumentPage.tsx';
import { DocumentList, TwoLines } from './list/DocumentList.tsx';
import { StateFilter } from './list/FilterBar.tsx';
import { useListing } from './list/useListing.ts';
import { useT } from './strings.ts';

export default function Instances() {
  const [id] = useRoute().path;
  return id ? <DocumentPage key={id} id={id} back={hrefOf('instances')} /> : <AllInstances />;
}

function AllInstances() {
  const t = useT();
  const names = useNames();
  const { admin } = useSession();
  const listing = useListing('instances');
  const query = useQuery(api.instances.list.queryOptions({ input: listing.input, placeholderData: keepPreviousData }));
  return (
    <Page title={t('title')} subtitle={t(admin ? 'everything' : 'mine')}>
      <DocumentList
        listing={listing}
        query={query}
        rowKey="instance"
        hrefOf={({ instance }) => hrefOf('instances', instance)}
        columns={[
          { title: t('heading.state'), width: 120, render: (_, { state }) => <StateTag state={state} /> },
          {
            title: t('heading.starter'),
            width: 220,
            render: (_, { starter }) => <TwoLines note={names.postOf(starter)}>{names.person(starter)}</TwoLines>,
          },
        ]}
        time={{ title: t('heading.startedAt'), of: ({ startedAt }) => startedAt }}
        filters={<StateFilter listing={listing} />}
        empty={<EmptyState title={t('list.empty')} hint={t('list.emptyHint')} />}
      />
    </Page>
  );
}
