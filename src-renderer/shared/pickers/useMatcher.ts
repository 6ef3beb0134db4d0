import { useQuery } from '@tanstack/react-query';
import { byPinyin, byText, type Matcher } from './matching.ts';

/** Matches by text at once, and by pinyin too when its dictionary, fetched on first `wanted`, has arrived. */
export function useMatcher(kind: 'people' | 'units', wanted = true): Matcher {
  const { data } = useQuery({
    queryKey: ['pinyin', kind],
    queryFn: async () => ({ matches: byPinyin((await import('pinyin-pro')).pinyin, kind) }),
    enabled: wanted,
    staleTime: 'static',
    gcTime: Number.POSITIVE_INFINITY,
  });
  return data?.matches ?? byText;
}
