import { useMemo } from 'react';
import type { Directory } from '../../src-main/core/directory/directory.ts';
import type { Post } from '../../src-main/core/directory/schema.ts';
import { own } from '../../src-main/core/names.ts';
import { NAMES_KEPT } from '../../src-main/core/step.ts';
import { useWorkspace } from './session.ts';
import { useCommon } from './strings.ts';

export const useDirectory = (): Directory => useWorkspace().directory;

/** Names for ids. An id that the directory no longer has stands for itself. */
export function useNames() {
  const directory = useDirectory();
  const common = useCommon();
  return useMemo(() => {
    const person = (id: string) => directory.person(id)?.name ?? (id === 'command-line' ? common('commandLine') : id);
    const namesakes = Map.groupBy(directory.units, ({ name }) => name);

    /** With its parent's name where another unit has the same one, as the departments of branches do. */
    function unit(id: string): string {
      const found = directory.unit(id);
      if (!found) return id;
      const shared = (namesakes.get(found.name)?.length ?? 0) > 1;
      return shared && found.parent ? `${unit(found.parent)} ${found.name}` : found.name;
    }

    /** A post in a branch company says which. */
    function post(held?: Post): string {
      const { company } = directory.placeOf(held);
      const place = new Set([company?.parent && company, directory.unit(held?.unit ?? '')]);
      const where = [...place].flatMap((found) => (found ? found.name : [])).join(' ');
      return [where, held?.title].filter(Boolean).join(' · ');
    }

    return {
      person,
      unit,
      post,
      postOf: (id: string) => post(directory.person(id)?.posts[0]),
      /** `then` has the names that a log entry kept. */
      people(ids: readonly string[], most = NAMES_KEPT, then?: Record<string, string>) {
        const names = ids
          .slice(0, most)
          .map((id) => own(then, id) ?? person(id))
          .join(common('separator'));
        return ids.length > most ? common('andMore', { names, total: ids.length, rest: ids.length - most }) : names;
      },
    };
  }, [directory, common]);
}
