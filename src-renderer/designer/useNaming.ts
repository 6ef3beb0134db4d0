import { useMemo } from 'react';
import type { Naming } from './edits/structure.ts';
import { useT } from './strings.ts';

export function useNaming(): Naming {
  const t = useT();
  return useMemo(
    () => ({
      status: (kind) => t(`newStatus.${kind}`),
      disposal: (purpose, target) => t(`newDisposal.${purpose}`, { target }),
    }),
    [t],
  );
}
