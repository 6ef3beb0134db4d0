import { type ReactNode, useMemo } from 'react';
import { useStore } from 'zustand';
import { BackendContext } from '../../shared/backend.ts';
import { useSession, WorkspaceContext } from '../../shared/session.ts';
import { ClockContext } from '../../shared/time.ts';
import { backendOf } from './backend.ts';
import { type Stepping, SteppingContext } from './store.ts';

/** Within it, the people, the clock and the engine that screens see are the sandbox's. */
export function SandboxProvider({ stepping, children }: { stepping: Stepping; children: ReactNode }) {
  const session = useSession();
  const { sandbox, actor, stage } = useStore(stepping.store);
  const { directory, now } = sandbox.workspace;
  const backend = useMemo(() => backendOf(stepping), [stepping]);
  const workspace = useMemo(
    () => ({
      directory,
      session: {
        ...session,
        person: actor,
        designer: false,
        actsAsAdmin: stage.setup.admins.includes(actor),
        workspace: { ...session.workspace, timeZone: stage.setup.timeZone },
      },
    }),
    [directory, session, actor, stage],
  );
  return (
    <SteppingContext value={stepping}>
      <WorkspaceContext value={workspace}>
        <BackendContext value={backend}>
          <ClockContext value={now}>{children}</ClockContext>
        </BackendContext>
      </WorkspaceContext>
    </SteppingContext>
  );
}
