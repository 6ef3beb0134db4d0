import { Button } from 'antd';
import { useCommon } from './strings.ts';

interface Pages {
  hasNextPage: boolean;
  isFetchingNextPage: boolean;
  fetchNextPage(): unknown;
}

/** The foot of a list that is fetched by cursor. Draws nothing after its last page. */
export function LoadMore({ query }: { query: Pages }) {
  const common = useCommon();
  if (!query.hasNextPage) return null;
  return (
    <Button block type="text" loading={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
      {common('loadMore')}
    </Button>
  );
}
