import { LogoutOutlined, SwapOutlined } from '@ant-design/icons';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { api, client, queryClient } from '../shared/api.ts';
import { Dialog } from '../shared/Dialog.tsx';
import { useDirectory, useNames } from '../shared/directory.ts';
import { ErrorAlert, useShowError } from '../shared/errors.tsx';
import { navigate, useRoute, whenFreeToLeave } from '../shared/navigation.ts';
import { PeoplePicker } from '../shared/pickers/PeoplePicker.tsx';
import { useSession } from '../shared/session.ts';
import { PersonAvatar } from '../shared/tags.tsx';
import { desktop } from '../transport.ts';
import { ChangePassword } from './sign-in/passwords.tsx';
import { useT } from './strings.ts';

export function PersonMenu() {
  const t = useT();
  const { person, canSwitch, mustChoose, actsAsAdmin } = useSession();
  const names = useNames();
  const hasPeople = useDirectory().people.length > 0;
  const [choosing, setChoosing] = useState(mustChoose && hasPeople);
  const signOut = useMutation(
    api.session.signOut.mutationOptions({ onSuccess: () => location.reload(), onError: useShowError() }),
  );

  const name = person === null ? t('person.nobody') : names.person(person);
  const standing = [actsAsAdmin && t('person.admin'), person !== null && names.postOf(person)]
    .filter(Boolean)
    .join(' · ');
  const card = (
    <>
      <PersonAvatar name={person === null ? '?' : name} size={32} />
      <span className="lz-nav-text">
        <strong>{name}</strong>
        <small title={standing}>{standing}</small>
      </span>
    </>
  );

  if (!canSwitch && !(mustChoose && hasPeople)) {
    return (
      <div className="lz-nav-card">
        {card}
        {!desktop && (
          <div className="lz-nav-account">
            {person !== null && <ChangePassword />}
            <button
              type="button"
              aria-label={t('person.signOut')}
              title={t('person.signOut')}
              onClick={() => whenFreeToLeave(() => signOut.mutate(undefined))}
            >
              <LogoutOutlined />
            </button>
          </div>
        )}
      </div>
    );
  }
  return (
    <>
      <button type="button" className="lz-nav-card" onClick={() => setChoosing(true)}>
        <span className="lz-unseen">{t(canSwitch ? 'person.switch' : 'person.who')}</span>
        {card}
        <SwapOutlined aria-hidden />
      </button>
      {choosing && <ChoosePerson once={!canSwitch} onClose={() => setChoosing(false)} />}
    </>
  );
}

function ChoosePerson({ once, onClose }: { once: boolean; onClose(): void }) {
  const t = useT();
  const [chosen, setChosen] = useState<string>();
  const choose = useMutation({
    mutationFn: (person: string) => client.session.choosePerson({ person }),
    onSuccess(session) {
      // What was fetched for the last person must not be shown, even for a moment, to the next.
      for (const group of [api.instances, api.lists, api.commands])
        queryClient.removeQueries({ queryKey: group.key() });
      if (useRoute.getState().screen === 'inbox') navigate('inbox');
      queryClient.setQueryData(api.session.get.queryKey(), session);
      void queryClient.invalidateQueries({ queryKey: api.directory.key() });
      onClose();
    },
  });
  const become = (person?: string) => person !== undefined && whenFreeToLeave(() => choose.mutate(person));
  return (
    <Dialog
      width={440}
      atTop
      title={t(once ? 'person.who' : 'person.switch')}
      footer={once ? undefined : null}
      okText={t('person.me')}
      cancelText={t('person.later')}
      okButtonProps={{ disabled: chosen === undefined }}
      confirmLoading={choose.isPending}
      onOk={() => become(chosen)}
      onCancel={onClose}
    >
      <div className="lz-stack">
        <span className="lz-soft">{t(once ? 'person.whoHint' : 'person.switchHint')}</span>
        <PeoplePicker
          aria-label={t(once ? 'person.who' : 'person.switch')}
          value={chosen}
          onChange={once ? setChosen : become}
        />
        <ErrorAlert error={choose.error} />
      </div>
    </Dialog>
  );
}
