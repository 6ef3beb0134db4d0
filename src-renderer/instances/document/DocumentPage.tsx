import { PrinterOutlined } from '@ant-design/icons';
import { skipToken, useQuery } from '@tanstack/react-query';
import { Button, Segmented } from 'antd';
import { useState } from 'react';
import type { Flow } from '../../../src-main/core/flow/flow.ts';
import type { DocumentView, Offers } from '../../../src-main/core/view/types.ts';

import { api } from '../../shared/api.ts';
import { deferred } from '../../shared/deferred.tsx';
import { Page, Panel } from '../../shared/Page.tsx';
import { useSession } from '../../shared/session.ts';
import { ErrorState, Loading } from '../../shared/states.tsx';
import { useCommon } from '../../shared/strings.ts';
import { StateTag } from '../../shared/tags.tsx';
import { TryOnCopy } from '../../stepper/TryOnCopy.tsx';
import { ActionBar } from '../actions/ActionBar.tsx';
import { useDesk } from '../actions/useDesk.ts';
import { useT } from '../strings.ts';
import { useFlow } from '../useFlow.ts';
import { useTitle } from '../useTitle.ts';
import { Receipts, Related } from './Links.tsx';
import { Papers } from './Papers.tsx';
import { Places } from './Places.tsx';
import { RoutingSlip } from './RoutingSlip.tsx';
import { Standing } from './Standing.tsx';
import { Timeline } from './Timeline.tsx';

import './document.css';

const FlowPath = deferred(async () => (await import('../../canvas/FlowPath.tsx')).FlowPath);

interface DocumentPageProps {
  id: string;
  /** The work item that it was opened from. */
  item?: string;
  back: string;
  onFinished?(): void;
}

const NOTHING_OFFERED: Offers = { items: [], actions: [], unavailable: [], unread: [] };

export function DocumentPage({ id, item: openedFrom, ...page }: DocumentPageProps) {
  const common = useCommon();
  const { person } = useSession();
  const [item, setItem] = useState(openedFrom);
  // Never from a cache: what a person may do with a document changes while they are elsewhere.
  const view = useQuery(api.instances.get.queryOptions({ input: { id, item }, gcTime: 0 }));
  const offers = useQuery(
    api.instances.offers.queryOptions({ input: person === null ? skipToken : { id, actor: person }, gcTime: 0 }),
  );
  const flow = useFlow(view.data);
  const stored = person === null ? NOTHING_OFFERED : offers.data;

  if (view.data && flow.data && stored) {
    return (
      <Document {...page} key={item} view={view.data} flow={flow.data} stored={stored} item={item} onItem={setItem} />
    );
  }
  const failed = [view, flow, offers].find(({ error }) => error);
  return (
    <Page title={failed ? common('failed') : common('loading')} back={page.back}>
      {failed ? <ErrorState error={failed.error} onRetry={() => failed.refetch()} /> : <Loading />}
    </Page>
  );
}

interface DocumentProps extends Omit<DocumentPageProps, 'id'> {
  view: DocumentView;
  flow: Flow;
  stored: Offers;
  onItem(item: string): void;
}

type Tab = 'document' | 'path' | 'slip';

function Document({ view, flow, stored, item: wanted, onItem, back, onFinished }: DocumentProps) {
  const t = useT();
  const title = useTitle();
  const [tab, setTab] = useState<Tab>('document');
  const [step, setStep] = useState<number>();
  const { desk, offers } = useDesk(view, flow, stored, wanted, onFinished);
  const tabs: Tab[] = view.access === 'outline' ? ['document', 'path'] : ['document', 'path', 'slip'];

  function showForm() {
    setTab('document');
    setStep(undefined);
  }

  return (
    <Page
      title={title(view.access === 'outline' ? null : view.title)}
      subtitle={<StateTag state={view.state} />}
      back={back}
      actions={
        view.access !== 'final' && (
          <>
            {tab === 'slip' && (
              <Button icon={<PrinterOutlined aria-hidden />} onClick={() => print()}>
                {t('slip.print')}
              </Button>
            )}
            <TryOnCopy view={view} />
            <Segmented
              aria-label={t('tabs.label')}
              options={tabs.map((value) => ({ value, label: t(`tabs.${value}`) }))}
              value={tab}
              onChange={setTab}
            />
          </>
        )
      }
      footer={
        <ActionBar desk={desk} offers={offers} onShowForm={showForm}>
          <Standing desk={desk} items={stored.items} onItem={onItem} />
        </ActionBar>
      }
    >
      {tab === 'path' && (
        <Panel flush className="document-path">
          <FlowPath flow={flow.file} log={view.log} places={view.places} />
        </Panel>
      )}
      {tab === 'slip' && <RoutingSlip view={view} flow={flow} />}
      {tab === 'document' && (
        <div className="document-columns">
          <div className="document-main">
            <Papers desk={desk} unread={stored.unread} step={step} onBack={showForm} />
          </div>
          <div className="document-side">
            <Places view={view} flow={flow} />
            {view.state === 'completed' && view.access === 'full' && <Receipts id={view.id} />}
            <Related id={view.id} />
            <Timeline view={view} flow={flow} step={step} onStep={setStep} />
          </div>
        </div>
      )}
    </Page>
  );
}
