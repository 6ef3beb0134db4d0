import { Tabs } from 'antd';
import { navigate } from '../../shared/navigation.ts';
import { Page } from '../../shared/Page.tsx';
import { useSession } from '../../shared/session.ts';
import { useT } from '../strings.ts';
import { Captures } from './Captures.tsx';
import { Deployments } from './Deployments.tsx';
import { Flows } from './Flows.tsx';

export function Release({ tab }: { tab?: string }) {
  const t = useT();
  const { admin } = useSession();
  const items = [
    { key: 'flows', label: t('release.flows'), children: <Flows /> },
    { key: 'deployments', label: t('release.deployments'), children: <Deployments /> },
    ...(admin ? [{ key: 'captured', label: t('release.captured'), children: <Captures /> }] : []),
  ];
  return (
    <Page title={t('release.title')} subtitle={t('release.subtitle')}>
      <Tabs
        destroyOnHidden
        items={items}
        activeKey={items.find(({ key }) => key === tab)?.key ?? 'flows'}
        onChange={(key) => navigate('stepper', key)}
      />
    </Page>
  );
}
