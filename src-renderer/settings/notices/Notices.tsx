import { useMutation, useQuery } from '@tanstack/react-query';
import { Checkbox } from 'antd';
import { api, client } from '../../shared/api.ts';
import { useShowError } from '../../shared/errors.tsx';
import { ListPanel } from '../../shared/ListPanel.tsx';
import { hrefOf } from '../../shared/navigation.ts';
import { Loaded } from '../../shared/states.tsx';
import { Deliveries } from './Deliveries.tsx';
import { Email } from './Email.tsx';
import { type Channels, type NoticeEvent, saving, TestButton, useEvents } from './parts.tsx';
import { useT } from './strings.ts';
import { Webhooks } from './Webhooks.tsx';
import './notices.css';

export function Notices() {
  const query = useQuery(api.notices.channels.queryOptions());
  return (
    <Loaded query={query}>
      {(channels) => (
        <div className="lz-stack">
          <Texts {...channels} />
          <Email {...channels} />
          <Webhooks {...channels} />
          <Deliveries />
        </div>
      )}
    </Loaded>
  );
}

function Texts({ texts }: Channels) {
  const t = useT();
  const { options } = useEvents();
  const extensions = useQuery(api.extensions.list.queryOptions());
  const save = useMutation({
    mutationFn: (events: NoticeEvent[]) =>
      saving(client.notices.setTexts({ events: events.filter((event) => event !== 'urge') })),
    onError: useShowError(),
  });
  return (
    <ListPanel title={t('channel.text')} hint={t('texts.hint')}>
      <Loaded query={extensions}>
        {({ gateway }) =>
          gateway ? (
            <div className="lz-row notices-texts">
              <Checkbox.Group<NoticeEvent>
                options={options.map((option) => ({ ...option, disabled: option.value === 'urge' }))}
                value={save.isPending ? save.variables : [...texts.events, 'urge']}
                onChange={(events) => save.mutate(events)}
              />
              <TestButton channel="text" />
            </div>
          ) : (
            <p className="lz-no-records notices-none">
              {t('texts.noGateway')} <a href={hrefOf('settings', 'extensions')}>{t('texts.setGateway')}</a>
            </p>
          )
        }
      </Loaded>
    </ListPanel>
  );
}
