import { useT } from './strings.ts';

/** A title is null where the document is above the viewer's clearance. */
export function useTitle(): (title: string | null) => string {
  const t = useT();
  return (title) => (title === null ? t('classified') : title || t('untitled'));
}
