import { createContext, use } from 'react';
import type { Directory } from '../../src-main/core/directory/directory.ts';
import type { Outputs } from './api.ts';

export type Session = Outputs['session']['get'];

export const WorkspaceContext = createContext<{ session: Session; directory: Directory } | undefined>(undefined);

export function useWorkspace() {
  const workspace = use(WorkspaceContext);
  if (!workspace) throw new Error('A screen was drawn outside the shell');
  return workspace;
}

export const useSession = (): Session => useWorkspace().session;
