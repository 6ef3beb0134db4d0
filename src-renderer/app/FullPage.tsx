import { WarningOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import type { ReactNode } from 'react';
import icon from '../../resources/icons/icon.svg';
import { useLanguage } from '../shared/preferences.ts';
import { EmptyState, Loading } from '../shared/states.tsx';
import { useCommon } from '../shared/strings.ts';
import { desktop } from '../transport.ts';
import { Appearance } from './Appearance.tsx';
import { Rehearsal } from './Rehearsal.tsx';
import { useT } from './strings.ts';
import { useWorkspaceActions } from './workspaces.tsx';

export function FullPage({ children }: { children: ReactNode }) {
  const t = useT();
  return (
    <main className="lz-full">
      <h1>
        <img src={icon} alt="" /> {t('product')}
      </h1>
      <div className="lz-panel">{children}</div>
      <Appearance />
    </main>
  );
}

export function Starting() {
  const t = useT();
  return (
    <FullPage>
      <Loading label={t('starting')} />
      <Rehearsal />
    </FullPage>
  );
}

export function Failure({ failure }: { failure: Desktop.Failure }) {
  const t = useT();
  const language = useLanguage();
  return (
    <FullPage>
      <EmptyState
        icon={<WarningOutlined />}
        title={t('refused')}
        hint={
          <>
            <div role="alert">{failure.message[language]}</div>
            {failure.path && !failure.message[language].includes(failure.path) && (
              <div className="lz-mono">{failure.path}</div>
            )}
          </>
        }
      >
        {desktop && <WaysOut desktop={desktop} />}
      </EmptyState>
    </FullPage>
  );
}

function WaysOut({ desktop }: { desktop: Desktop.Api }) {
  const t = useT();
  const common = useCommon();
  const workspaces = useWorkspaceActions(desktop);
  return (
    <>
      <Button type="primary" onClick={() => desktop.retry()}>
        {common('retry')}
      </Button>
      <Button onClick={() => workspaces.open()}>{t('workspace.open')}</Button>
      <Button onClick={workspaces.create}>{t('workspace.create')}</Button>
      <Button onClick={workspaces.openSample}>{t('workspace.sample')}</Button>
      <Button onClick={workspaces.manage}>{t('workspace.connections')}</Button>
      {workspaces.dialog}
    </>
  );
}
