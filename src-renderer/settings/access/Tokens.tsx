import { useQuery } from '@tanstack/react-query';
import { Button, Form, Input, Radio } from 'antd';
import { useState } from 'react';
import { api, client, type Outputs } from '../../shared/api.ts';
import { useConfirm } from '../../shared/confirm.ts';
import { FormDialog } from '../../shared/FormDialog.tsx';
import { ListPanel } from '../../shared/ListPanel.tsx';
import { RecordTable } from '../../shared/RecordTable.tsx';
import { refetching } from '../../shared/refetching.ts';
import { SecretDialog } from '../../shared/SecretDialog.tsx';
import { Loaded } from '../../shared/states.tsx';
import { Pill } from '../../shared/tags.tsx';
import { useTime } from '../../shared/time.ts';
import { useT } from '../strings.ts';

type Token = Outputs['tokens']['list'][number];

const ROLES = ['service', 'designer', 'admin'] as const;

export function Tokens() {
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
            rules={[{ required: true, whitespace: true }]}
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
