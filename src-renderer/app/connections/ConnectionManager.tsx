import { CloseOutlined, DatabaseOutlined, FolderOutlined, GlobalOutlined } from '@ant-design/icons';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Button, Form, Input } from 'antd';
import { type ReactNode, useState } from 'react';
import { Dialog } from '../../shared/Dialog.tsx';
import { ErrorAlert } from '../../shared/errors.tsx';
import { FormDialog } from '../../shared/FormDialog.tsx';
import { IconButton } from '../../shared/IconButton.tsx';
import { Loaded } from '../../shared/states.tsx';
import { Pill } from '../../shared/tags.tsx';
import { DatabaseDialog, usePasswordHint } from './DatabaseDialog.tsx';
import { orThrow } from './outcome.ts';
import { useT } from './strings.ts';
import './connections.css';

type Asking = { kind: 'database'; moving?: string } | { kind: 'password'; path?: string } | { kind: 'remote' };

export function ConnectionManager({ desktop, onClose }: { desktop: Desktop.Api; onClose(): void }) {
  const t = useT();
  const query = useQuery({ queryKey: ['workspaces', 'connections'], queryFn: () => desktop.connections() });
  return (
    <Dialog width={680} title={t('title')} footer={null} onCancel={onClose}>
      <Loaded query={query}>{(list) => <Lists desktop={desktop} list={list} refresh={query.refetch} />}</Loaded>
    </Dialog>
  );
}

function Lists({ desktop, list, refresh }: { desktop: Desktop.Api; list: Desktop.ConnectionList; refresh(): unknown }) {
  const t = useT();
  const [dialog, setDialog] = useState<Asking>();
  const passwordHint = usePasswordHint(list);
  const act = useMutation({ mutationFn: (action: () => Promise<unknown>) => action(), onSuccess: refresh });
  const close = () => setDialog(undefined);
  const button = (label: string, onClick: () => void) => (
    <Button size="small" disabled={act.isPending} onClick={onClick}>
      {label}
    </Button>
  );
  const openOrForget = (key: string, name: string, open: () => Promise<Desktop.Outcome>) => (
    <>
      {button(t('open'), () => act.mutate(() => orThrow(open())))}
      <IconButton
        icon={<CloseOutlined />}
        label={t('forget', { name })}
        onClick={() => act.mutate(() => desktop.forget(key))}
      />
    </>
  );
  const workspaces = (onServer: boolean) =>
    list.workspaces.flatMap(({ path, name, database }, index) =>
      Boolean(database) !== onServer ? (
        []
      ) : (
        <Row key={path} name={name} details={[database, path]} current={index === 0}>
          {database && button(t('server.password'), () => setDialog({ kind: 'password', path }))}
          {index === 0 && !database && button(t('local.move'), () => setDialog({ kind: 'database', moving: name }))}
          {index > 0 && openOrForget(path, name, () => desktop.open(path))}
        </Row>
      ),
    );

  return (
    <div className="lz-connections">
      <ErrorAlert error={act.error} />
      <Group icon={<FolderOutlined />} title={t('local.title')} none={t('local.none')} rows={workspaces(false)} />
      <Group icon={<DatabaseOutlined />} title={t('server.title')} none={t('server.none')} rows={workspaces(true)}>
        {button(t('server.join'), () => setDialog({ kind: 'password' }))}
        {button(t('server.create'), () => setDialog({ kind: 'database' }))}
      </Group>
      <Group
        icon={<GlobalOutlined />}
        title={t('remote.title')}
        none={t('remote.none')}
        rows={list.remotes.map((origin) => (
          <Row key={origin} name={origin}>
            {openOrForget(origin, origin, () => desktop.openRemote(origin))}
          </Row>
        ))}
      >
        {button(t('remote.add'), () => setDialog({ kind: 'remote' }))}
      </Group>

      {dialog?.kind === 'database' && (
        <DatabaseDialog desktop={desktop} list={list} moving={dialog.moving} onClose={close} />
      )}
      {dialog?.kind === 'password' && (
        <FormDialog<{ password: string }>
          title={t('password.title')}
          initial={{ password: '' }}
          okText={t(dialog.path ? 'open' : 'database.next')}
          onSave={({ password }) => orThrow(desktop.openWithPassword({ password, path: dialog.path }))}
          onClose={close}
        >
          <p className="lz-soft">{dialog.path ?? t('password.hint')}</p>
          <Form.Item name="password" label={t('database.password')} extra={passwordHint}>
            <Input.Password autoComplete="off" />
          </Form.Item>
        </FormDialog>
      )}
      {dialog?.kind === 'remote' && (
        <FormDialog<{ address: string }>
          title={t('remote.dialog')}
          initial={{}}
          okText={t('remote.connect')}
          onSave={({ address }) => orThrow(desktop.openRemote(address)).then(refresh)}
          onClose={close}
        >
          <Form.Item
            name="address"
            label={t('remote.address')}
            extra={t('remote.hint')}
            rules={[{ required: true, whitespace: true }]}
          >
            <Input placeholder="https://oa.example:8420" />
          </Form.Item>
        </FormDialog>
      )}
    </div>
  );
}

interface GroupProps {
  icon: ReactNode;
  title: string;
  none: string;
  rows: ReactNode[];
  children?: ReactNode;
}

function Group({ icon, title, none, rows, children }: GroupProps) {
  return (
    <section aria-label={title}>
      <header>
        <h3>
          <span aria-hidden>{icon}</span> {title}
        </h3>
        {children}
      </header>
      {rows.length > 0 ? <ul>{rows}</ul> : <p className="lz-soft">{none}</p>}
    </section>
  );
}

interface RowProps {
  name: string;
  details?: (string | undefined)[];
  current?: boolean;
  children: ReactNode;
}

function Row({ name, details = [], current, children }: RowProps) {
  const t = useT();
  return (
    <li>
      <div>
        <strong>{name}</strong> {current && <Pill tone="success">{t('current')}</Pill>}
        {details.map(
          (detail) =>
            detail && (
              <small key={detail} className="lz-mono" title={detail}>
                {detail}
              </small>
            ),
        )}
      </div>
      {children}
    </li>
  );
}
