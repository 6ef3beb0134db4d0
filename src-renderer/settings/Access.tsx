import { useQuery } from '@tanstack/react-query';
import { Button, Form, Input, Radio } from 'antd';
import { useState } from 'react';
import { api, client, type Outputs } from '../shared/api.ts';
import { useConfirm } from '../shared/confirm.ts';
import { useNames } from '../shared/directory.ts';
import { FormDialog } from '../shared/FormDialog.tsx';
import { ListPanel } from '../shared/ListPanel.tsx';
import { RecordTable } from '../shared/RecordTable.tsx';
import { SecretDialog } from '../shared/SecretDialog.tsx';
import { Loaded } from '../shared/states.tsx';
import { Pill } from '../shared/tags.tsx';
import { useTime } from '../shared/time.ts';
import { refetching } from './changes.ts';
import { useT } from './strings.ts';

type Token = Outputs['tokens']['list'][number];
type SignIn = Outputs['session']['list'][number];

const ROLES = ['service', 'designer', 'admin'] as const;

export function Access() {
  return (
    <div className="lz-stack">
      <Tokens />
      <SignIns />
    </div>
  );
}

function Tokens() {
  const t = useT();
  const time = useTime();
  const confirm = useConfirm();
  const query = useQuery(api.tokens.list.queryOptions());
  const [creating, setCreating] = useState(false);
  const [secret, setSecret] = useState<string>();

  async function create({ name, role }: Pick<Token, 'name' | 'role'>) {
    setSecret((await refetching(api.tokens.key(), client.tokens.create({ name: name.trim(), role }))).token);
  }
  const revoke = ({ id, name }: Token) =>
    confirm(
      { title: t('tokens.revokeTitle', { name }), content: t('tokens.revokeHint'), okText: t('tokens.revoke') },
      () => refetching(api.tokens.key(), client.tokens.revoke({ id })),
    );
  const role = (token: Token) => (
    <Pill tone={token.role === 'admin' ? 'warning' : 'info'}>{t(`tokens.${token.role}`)}</Pill>
  );

  return (
    <ListPanel
      title={t('tokens.title')}
      hint={t('tokens.hint')}
      add={{ label: t('tokens.create'), onClick: () => setCreating(true) }}
    >
      <Loaded query={query}>
        {(tokens) => (
          <RecordTable
            rowKey="id"
            rows={tokens}
            columns={[
              { title: t('tokens.name'), dataIndex: 'name' },
              { title: t('tokens.role'), render: role },
              { title: t('tokens.created'), dataIndex: 'createdAt', render: (at: number) => time.dateTime(at) },
            ]}
            actions={(token) => (
              <Button
                type="text"
                danger
                aria-label={`${t('tokens.revoke')} ${token.name}`}
                onClick={() => revoke(token)}
              >
                {t('tokens.revoke')}
              </Button>
            )}
            empty={<p className="lz-no-records">{t('tokens.none')}</p>}
          />
        )}
      </Loaded>
      {creating && (
        <FormDialog<Pick<Token, 'name' | 'role'>>
          title={t('tokens.create')}
          okText={t('tokens.confirm')}
          initial={{ role: 'service' }}
          onSave={create}
          onClose={() => setCreating(false)}
        >
          <Form.Item
            name="name"
            label={t('tokens.name')}
            extra={t('tokens.nameHint')}
            rules={[{ required: true, whitespace: true, message: t('required') }]}
          >
            <Input maxLength={64} />
          </Form.Item>
          <Form.Item name="role" label={t('tokens.role')}>
            <Radio.Group
              vertical
              options={ROLES.map((value) => ({
                value,
                label: (
                  <>
                    {t(`tokens.${value}`)} <small className="lz-choice-hint">{t(`tokens.${value}Hint`)}</small>
                  </>
                ),
              }))}
            />
          </Form.Item>
        </FormDialog>
      )}
      {secret && !creating && (
        <SecretDialog title={t('tokens.made')} secret={secret} onClose={() => setSecret(undefined)}>
          {t('tokens.madeHint')}
        </SecretDialog>
      )}
    </ListPanel>
  );
}

function SignIns() {
  const t = useT();
  const time = useTime();
  const names = useNames();
  const confirm = useConfirm();
  const query = useQuery(api.session.list.queryOptions());
  const who = ({ person, owner }: SignIn) => (owner || !person ? t('sessions.owner') : names.person(person));
  const end = (signIn: SignIn) =>
    confirm({ title: t('sessions.endTitle', { name: who(signIn) }), okText: t('sessions.end') }, () =>
      refetching(api.session.list.key(), client.session.revoke({ id: signIn.id })),
    );
  return (
    <ListPanel title={t('sessions.title')} hint={t('sessions.hint')}>
      <Loaded query={query}>
        {(signIns) => (
          <RecordTable
            rowKey="id"
            rows={signIns}
            columns={[
              { title: t('sessions.person'), render: who },
              { title: t('sessions.since'), dataIndex: 'createdAt', render: (at: number) => time.dateTime(at) },
              { title: t('sessions.until'), dataIndex: 'expiresAt', render: (at: number) => time.dateTime(at) },
            ]}
            actions={(signIn) => (
              <Button type="text" danger aria-label={`${t('sessions.end')} ${who(signIn)}`} onClick={() => end(signIn)}>
                {t('sessions.end')}
              </Button>
            )}
            empty={<p className="lz-no-records">{t('sessions.none')}</p>}
          />
        )}
      </Loaded>
    </ListPanel>
  );
}
