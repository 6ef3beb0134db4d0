import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { DocumentList, TwoLines } from '../instances/list/DocumentList.tsx';
import { useListing } from '../instances/list/useListing.ts';
import { useOutcome } from '../instances/useOutcome.ts';
import { api, type Outputs } from '../shared/api.ts';
import { useNames } from '../shared/directory.ts';
import { hrefOf } from '../shared/navigation.ts';
import { EmptyState } from '../shared/states.tsx';
import { useCommon } from '../shared/strings.ts';
import { StateTag } from '../shared/tags.tsx';
import { useT } from './strings.ts';

type HandledRow = Outputs['lists']['doing']['items'][number];

function Whereabouts({ row }: { row: HandledRow }) {
  const common = useCommon();
  const names = useNames();
  const outcome = useOutcome(row);
  if (row.state !== 'running' || row.todo.length === 0) {
    return (
      <div className="list-line">
        <StateTag state={row.state} /> <span className="lz-soft">{outcome}</span>
      </div>
    );
  }
  const statuses = new Set(row.todo.map(({ statusName }) => statusName));
  const holders = new Set(row.todo.map(({ person }) => person));
  return <TwoLines note={names.people([...holders], 4)}>{[...statuses].join(common('separator'))}</TwoLines>;
}

export function HandledList({ person, box }: { person: string; box: 'doing' | 'done' }) {
  const t = useT();
  const names = useNames();
  const listing = useListing(box);
  const query = useQuery(
    api.lists[box].queryOptions({ input: { person, ...listing.input }, placeholderData: keepPreviousData }),
  );
  return (
    <DocumentList
      listing={listing}
      query={query}
      rowKey="instance"
      hrefOf={({ instance }) => hrefOf('inbox', box, instance)}
      columns={[
        {
          title: t(box === 'doing' ? 'columns.status' : 'columns.outcome'),
          width: 220,
          render: (_, row) => <Whereabouts row={row} />,
        },
        { title: t('columns.starter'), width: 120, render: (_, { starter }) => names.person(starter) },
      ]}
      time={{ title: t(box === 'doing' ? 'columns.handled' : 'columns.ended'), of: ({ at }) => at }}
      empty={<EmptyState title={t(`empty.${box}`)} hint={t(`empty.${box}Hint`)} />}
    />
  );
}
