import { CompassOutlined, LoadingOutlined } from '@ant-design/icons';
import { useQuery } from '@tanstack/react-query';
import { Alert, Button } from 'antd';
import { useEffect, useMemo } from 'react';
import { Directory } from '../../src-main/core/directory/directory.ts';
import { api } from '../shared/api.ts';
import { Dialog } from '../shared/Dialog.tsx';
import { hrefOf, useLeaving, useRoute } from '../shared/navigation.ts';
import { useSession, WorkspaceContext } from '../shared/session.ts';
import { EmptyState, ErrorState } from '../shared/states.tsx';
import { useCommon } from '../shared/strings.ts';
import { ErrorBoundary } from './ErrorBoundary.tsx';
import { FullPage, Starting } from './FullPage.tsx';
import { useLiveQueries } from './live.ts';
import { Navigation } from './Navigation.tsx';
import { SCREEN_COMPONENTS, screensFor } from './screens.ts';
import { useT } from './strings.ts';

/** Its first calls are made at once, and wait for the engine. */
export function Shell({ connection }: { connection: 'connecting' | 'connected' | 'reconnecting' }) {
  const t = useT();
  const { data: session, error: sessionError } = useQuery(api.session.get.queryOptions());
  const { data: people, error: peopleError } = useQuery(api.directory.get.queryOptions());
  const directory = useMemo(() => people && new Directory(people), [people]);
  const workspace = useMemo(() => session && directory && { session, directory }, [session, directory]);
  const isLive = useLiveQueries(workspace !== undefined);

  if (connection === 'connecting') return <Starting />;
  if (!workspace) {
    const error = sessionError ?? peopleError;
    if (!error) return <Starting />;
    return (
      <FullPage>
        <ErrorState error={error} onRetry={() => location.reload()} />
      </FullPage>
    );
  }
  return (
    <WorkspaceContext value={workspace}>
      <Navigation />
      <main className="lz-main">
        {connection === 'reconnecting' && <Alert banner icon={<LoadingOutlined />} title={t('reconnecting')} />}
        {workspace.session.workspace.mode === 'test' && (
          <div className="lz-test-banner" role="note">
            {t('mode.banner')}{' '}
            {workspace.session.admin && <a href={hrefOf('stepper', 'captured')}>{t('mode.captured')}</a>}
          </div>
        )}
        <ErrorBoundary>{isLive && <CurrentScreen key={workspace.session.person} />}</ErrorBoundary>
      </main>
      <LeaveDialog />
    </WorkspaceContext>
  );
}

function CurrentScreen() {
  const t = useT();
  const session = useSession();
  const current = useRoute((route) => route.screen);
  const screen = screensFor(session).find(({ name }) => name === current);
  const title = `${session.workspace.name} — ${t('product')}`;
  useEffect(() => {
    document.title = title;
  }, [title]);

  const Component = screen && SCREEN_COMPONENTS.get(screen.name);
  if (Component) return <Component />;
  return (
    <EmptyState icon={<CompassOutlined />} title={t('noScreen.title')} hint={t('noScreen.hint')}>
      <Button href={hrefOf('inbox')}>{t('noScreen.home')}</Button>
    </EmptyState>
  );
}

function LeaveDialog() {
  const common = useCommon();
  const { leave, newDraft } = useLeaving();
  const what = newDraft ? 'newDraft' : 'unsaved';
  const stay = () => useLeaving.setState({ leave: undefined });
  if (!leave) return null;
  return (
    <Dialog
      width={400}
      zIndex={2000}
      title={common(`${what}.title`)}
      okText={common(`${what}.leave`)}
      okButtonProps={{ danger: true }}
      cancelText={common('unsaved.stay')}
      onCancel={stay}
      onOk={() => {
        stay();
        leave();
      }}
    >
      {common(`${what}.body`)}
    </Dialog>
  );
}
