import { useMutation, useQuery } from '@tanstack/react-query';
import { App, Button } from 'antd';
import { useState } from 'react';
import { Cards } from '../instances/actions/Cards.tsx';
import { type Heading, HeadingInputs } from '../instances/actions/HeadingInputs.tsx';
import { submit } from '../instances/actions/submit.ts';
import { useJustStarted } from '../instances/actions/useNewDraft.ts';
import { useT as useDocumentT } from '../instances/strings.ts';
import { useBackend } from '../shared/backend.ts';
import { Dialog, FirstFocus } from '../shared/Dialog.tsx';
import { useDirectory, useNames } from '../shared/directory.ts';
import { ErrorAlert } from '../shared/errors.tsx';
import { hrefOf, navigate } from '../shared/navigation.ts';
import { useSession } from '../shared/session.ts';
import { EmptyState, Loaded } from '../shared/states.tsx';
import { useT } from './strings.ts';

interface StartDialogProps {
  person: string;
  /** By default, opens the new draft in the inbox. */
  onStarted?(instance: string): void;
  onClose(): void;
}

function openDraft(instance: string) {
  useJustStarted.setState(instance, true);
  navigate('inbox', 'todo', instance);
}

export function StartDialog({ person, onStarted = openDraft, onClose }: StartDialogProps) {
  const { api, client } = useBackend();
  const t = useT();
  const documentT = useDocumentT();
  const names = useNames();
  const { message } = App.useApp();
  const { designer } = useSession();
  const { posts = [], clearance = 0 } = useDirectory().person(person) ?? {};
  const flows = useQuery(api.flows.startable.queryOptions({ input: { person } }));
  const [chosenFlow, setFlow] = useState<string>();
  const [post, setPost] = useState(posts[0]?.unit);
  const [heading, setHeading] = useState<Heading>({ title: '', urgency: 'normal', secrecy: 0 });
  const flow = chosenFlow ?? (flows.data?.length === 1 ? flows.data[0]?.key : undefined);
  const title = heading.title.trim();

  const start = useMutation({
    mutationFn: () =>
      submit(
        { action: 'start', actor: person, flow, post: posts.length > 1 ? post : undefined, ...heading, title },
        client,
      ),
    onSuccess(answer) {
      onClose();
      if (answer.result === 'applied') onStarted(answer.instance);
      else void message.info(documentT('done.queued'));
    },
  });
  const ready = flow !== undefined && title !== '';
  const create = () => ready && !start.isPending && start.mutate();

  return (
    <Dialog
      width={720}
      atTop
      title={t('start.button')}
      okText={t('start.create')}
      okButtonProps={{ disabled: !ready }}
      confirmLoading={start.isPending}
      footer={flows.data?.length === 0 ? null : undefined}
      onOk={create}
      onCancel={onClose}
    >
      <Loaded query={flows}>
        {(startable) =>
          startable.length === 0 ? (
            <EmptyState title={t('start.none')} hint={t('start.noneHint')}>
              {designer && <Button href={hrefOf('designer')}>{t('start.design')}</Button>}
            </EmptyState>
          ) : (
            <div className="action-body">
              <Cards
                label={t('start.flow')}
                options={startable.map(({ key, name, description }) => ({
                  value: key,
                  label: name,
                  hint: description,
                }))}
                value={flow}
                onChange={setFlow}
              />
              {posts.length > 1 && (
                <Cards
                  label={t('start.post')}
                  options={posts.map((held) => ({ value: held.unit ?? '', label: names.post(held) }))}
                  value={post ?? ''}
                  onChange={(unit) => setPost(unit || undefined)}
                />
              )}
              <HeadingInputs value={heading} onChange={setHeading} secrecies={[0, clearance]} onEnter={create} />
              <ErrorAlert error={start.error} />
              <FirstFocus />
            </div>
          )
        }
      </Loaded>
    </Dialog>
  );
}
