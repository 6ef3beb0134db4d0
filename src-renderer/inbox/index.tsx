import { PlusOutlined, UserOutlined } from '@ant-design/icons';
import { useQuery } from '@tanstack/react-query';
import { Button, Tabs } from 'antd';
import { useState } from 'react';
import { api } from '../shared/api.ts';
import { countText } from '../shared/counts.ts';
import { deferred } from '../shared/deferred.tsx';
import { hrefOf, navigate, useRoute } from '../shared/navigation.ts';
import { Page } from '../shared/Page.tsx';
import { useSession } from '../shared/session.ts';
import { EmptyState } from '../shared/states.tsx';
import { MailList } from './MailList.tsx';
import { useT } from './strings.ts';
import { TodoList } from './TodoList.tsx';
import './inbox.css';

// The inbox is what a launch waits for, so it leaves the forms and the rules until they are wanted.
const DocumentPage = deferred(async () => (await import('../instances/document/DocumentPage.tsx')).DocumentPage);
const HandledList = deferred(async () => (await import('./HandledList.tsx')).HandledList);
const StartDialog = deferred(async () => (await import('./StartDialog.tsx')).StartDialog, null);

const BOXES = ['todo', 'doing', 'done', 'mail'] as const;
type Box = (typeof BOXES)[number];

export default function Inbox() {
  const t = useT();
  const { person } = useSession();
  const [named, id, item] = useRoute().path;
  const box = BOXES.find((name) => name === named) ?? 'todo';

  if (person === null) {
    return (
      <Page title={t('title')}>
        <EmptyState icon={<UserOutlined />} title={t('nobody.title')} hint={t('nobody.hint')}>
          <Button type="primary" href={hrefOf('directory')}>
            {t('nobody.directory')}
          </Button>
        </EmptyState>
      </Page>
    );
  }
  if (!id) return <Boxes person={person} box={box} />;
  return (
    <DocumentPage
      key={`${id} ${item}`}
      id={id}
      item={item}
      back={hrefOf('inbox', box)}
      onFinished={() => navigate('inbox', box)}
    />
  );
}

function Boxes({ person, box }: { person: string; box: Box }) {
  const t = useT();
  const [starting, setStarting] = useState(false);
  const { data } = useQuery(api.lists.counts.queryOptions({ input: { person } }));
  const counts = { todo: data?.todo, doing: data?.doing, done: 0, mail: data?.unread };
  const lists = {
    todo: <TodoList person={person} />,
    doing: <HandledList person={person} box="doing" />,
    done: <HandledList person={person} box="done" />,
    mail: <MailList person={person} />,
  };

  return (
    <Page
      title={t('title')}
      actions={
        <Button type="primary" icon={<PlusOutlined aria-hidden />} onClick={() => setStarting(true)}>
          {t('start.button')}
        </Button>
      }
    >
      <Tabs
        className="lz-tabs"
        destroyOnHidden
        activeKey={box}
        onChange={(key) => navigate('inbox', key)}
        items={BOXES.map((key) => ({
          key,
          label: (
            <>
              {t(`boxes.${key}`)}{' '}
              {counts[key] ? (
                <span className="inbox-count" data-tone={key === 'doing' ? 'neutral' : 'danger'}>
                  {countText(counts[key])}
                </span>
              ) : null}
            </>
          ),
          children: lists[key],
        }))}
      />
      {starting && <StartDialog person={person} onClose={() => setStarting(false)} />}
    </Page>
  );
}
