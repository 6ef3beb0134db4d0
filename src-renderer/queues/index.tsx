import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { api, client } from '../shared/api.ts';
import { Page } from '../shared/Page.tsx';
import { useSession } from '../shared/session.ts';
import { Loaded } from '../shared/states.tsx';
import { useStream } from '../shared/stream.ts';
import { useTime } from '../shared/time.ts';
import { Backlogs } from './Backlogs.tsx';
import { Drill } from './Drill.tsx';
import { Entries } from './Entries.tsx';
import { Engines } from './engines/Engines.tsx';
import type { Statistics } from './figures.ts';
import { History } from './History.tsx';
import { Lanes } from './Lanes.tsx';
import { useT } from './strings.ts';
import './queues.css';

export default function Queues() {
  const t = useT();
  const time = useTime();
  const { sample } = useSession().workspace;
  const [pushed, setPushed] = useState<Statistics>();
  useStream((signal) => client.queues.watch(undefined, { signal }), setPushed);
  // Asked only until the stream speaks, so that a failure has somewhere to show.
  const first = useQuery(api.queues.statistics.queryOptions({ enabled: !pushed, gcTime: 0 }));
  return (
    <Page title={t('title')} subtitle={pushed && t('live', { time: time.clock(pushed.at) })}>
      <Loaded query={{ data: pushed ?? first.data, error: first.error, refetch: first.refetch }}>
        {(statistics) => (
          <div className="lz-stack">
            {sample && <Drill now={statistics.at} />}
            <Lanes statistics={statistics} />
            <div className="queues-middle">
              <History statistics={statistics} />
              <Backlogs statistics={statistics} />
            </div>
            <Engines />
            <Entries
              error={statistics.errorQueues.reduce((sum, { depth }) => sum + depth, 0)}
              dead={statistics.dead.depth}
              refused={statistics.refused.depth}
            />
          </div>
        )}
      </Loaded>
    </Page>
  );
}
