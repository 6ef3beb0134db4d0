import { TwoLines } from '../instances/list/DocumentList.tsx';
import type { Outputs } from '../shared/api.ts';
import { useNames } from '../shared/directory.ts';
import { useCommon } from '../shared/strings.ts';
import { useNow, useTime } from '../shared/time.ts';

export function Places({ places }: Pick<Outputs['operations']['search']['items'][number], 'places'>) {
  const common = useCommon();
  const names = useNames();
  const time = useTime();
  const now = useNow();
  if (places.length === 0) return null;
  const holders = names.people([...new Set(places.flatMap((place) => place.holders))], 3);
  const waited = time.span(Math.max(0, now - Math.min(...places.map(({ since }) => since))));
  return (
    <TwoLines note={[holders, waited].filter(Boolean).join(' · ')}>
      {[...new Set(places.map(({ statusName }) => statusName))].join(common('separator'))}
    </TwoLines>
  );
}
