import {
  CheckCircleOutlined,
  DeleteOutlined,
  EditOutlined,
  KeyOutlined,
  LinkOutlined,
  MoreOutlined,
  StopOutlined,
} from '@ant-design/icons';
import { useMutation } from '@tanstack/react-query';
import { App, Button } from 'antd';
import { useState } from 'react';
import type { Person } from '../../src-main/core/directory/schema.ts';
import { useReview } from '../operations/impact/useReview.tsx';
import { client } from '../shared/api.ts';
import { useConfirm } from '../shared/confirm.ts';
import { useDirectory } from '../shared/directory.ts';
import { useShowError } from '../shared/errors.tsx';
import { MenuButton } from '../shared/MenuButton.tsx';
import { SecretDialog } from '../shared/SecretDialog.tsx';
import { useTime } from '../shared/time.ts';
import { desktop } from '../transport.ts';
import { peopleBeside } from './arrange.ts';
import { shown } from './changes.ts';
import { PersonDialog } from './PersonDialog.tsx';
import { useT } from './strings.ts';
import { useMoveItems } from './useMoveItems.tsx';

export function PersonActions({ person }: { person: Person }) {
  const t = useT();
  const time = useTime();
  const directory = useDirectory();
  const { modal } = App.useApp();
  const confirm = useConfirm();
  const review = useReview();
  const showError = useShowError();
  const moveItems = useMoveItems();
  const [editing, setEditing] = useState(false);
  const link = useMutation({
    mutationFn: (kind: 'issueLink' | 'issuePasswordLink') => client.session[kind]({ person: person.id }),
    onSuccess: ({ url }) =>
      void (url || modal.info({ title: t('link.noServer'), content: t('link.noServerHint'), centered: true })),
    onError: showError,
  });
  const { id, name, active } = person;

  async function setActive(next: boolean) {
    const changed = { ...person, active: next };
    if (await review.accepts({ people: [changed] })) await shown(client.directory.savePerson({ person: changed }));
  }
  async function deactivate() {
    const content = t('person.deactivateHint');
    confirm({ title: t('person.deactivateTitle', { name }), content, okText: t('person.deactivate') }, () =>
      setActive(false),
    );
  }
  const remove = () =>
    confirm(
      { title: t('person.removeTitle', { name }), content: t('person.removeHint'), okText: t('person.remove') },
      async () => (await review.accepts({ removePeople: [id] })) && shown(client.directory.removePerson({ id })),
    );

  const items = [
    {
      key: 'link',
      icon: <LinkOutlined aria-hidden />,
      label: t('link.issue'),
      disabled: !active,
      onClick: () => link.mutate('issueLink'),
    },
    {
      key: 'password',
      icon: <KeyOutlined aria-hidden />,
      label: t('link.password'),
      disabled: !active,
      onClick: () => link.mutate('issuePasswordLink'),
    },
    ...moveItems(person, peopleBeside(directory, person), (people) => shown(client.directory.edit({ people }))),
    { type: 'divider' as const },
    {
      key: 'active',
      icon: active ? <StopOutlined aria-hidden /> : <CheckCircleOutlined aria-hidden />,
      label: t(active ? 'person.deactivate' : 'person.activate'),
      onClick: () => void (active ? deactivate() : setActive(true)).catch(showError),
    },
    { key: 'remove', icon: <DeleteOutlined aria-hidden />, label: t('person.remove'), danger: true, onClick: remove },
  ];

  return (
    <div className="lz-row-actions">
      <Button
        type="text"
        icon={<EditOutlined />}
        aria-label={t('editName', { name })}
        onClick={() => setEditing(true)}
      />
      <MenuButton items={items}>
        <Button type="text" icon={<MoreOutlined />} aria-label={t('actionsFor', { name })} />
      </MenuButton>
      {editing && <PersonDialog person={person} onClose={() => setEditing(false)} />}
      {link.data?.url && (
        <SecretDialog
          title={t(link.variables === 'issueLink' ? 'link.title' : 'link.passwordTitle', { name })}
          secret={desktop ? link.data.url : location.origin + link.data.path}
          onClose={link.reset}
        >
          {t('link.hint', { time: time.dateTime(link.data.expiresAt) })}
        </SecretDialog>
      )}
    </div>
  );
}
