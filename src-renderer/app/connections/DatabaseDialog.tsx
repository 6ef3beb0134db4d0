import { CheckOutlined, CloseOutlined } from '@ant-design/icons';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Alert, Button, Form, Input, InputNumber, Progress, Select } from 'antd';
import { LIMITS } from '../../../src-main/core/limits.ts';
import { Dialog } from '../../shared/Dialog.tsx';
import { ErrorAlert } from '../../shared/errors.tsx';
import { useCommon } from '../../shared/strings.ts';
import { orThrow } from './outcome.ts';
import { useT } from './strings.ts';

const KINDS = { postgres: { label: 'PostgreSQL', port: 5432 }, sqlserver: { label: 'SQL Server', port: 1433 } };
const TLS_MODES = ['verify', 'trust', 'off'] as const;
/** With SQL Server's `HOST\INSTANCE`. */
const HOST = /^([\w.-]+|\[[\da-f:]+\])(\\[\w$]+)?$/i;
const PROGRESS_EVERY_MS = 200;

interface Values extends Pick<Desktop.NewWorkspace, 'name' | 'owner'> {
  kind: keyof typeof KINDS;
  host: string;
  port?: number | null;
  database: string;
  user: string;
  password?: string;
  tls: (typeof TLS_MODES)[number];
}

function urlOf({ kind, host, port, database, user, password = '', tls }: Values): string {
  const [server, instance] = host.split('\\');
  const [account = '', domain] = kind === 'sqlserver' ? user.trim().split('\\').reverse() : [user.trim()];
  const options = new URLSearchParams({ tls, ...(instance && { instance }), ...(domain && { domain }) });
  const [name, secret, path] = [account, password, database.trim()].map(encodeURIComponent);
  return `${kind}://${name}:${secret}@${server}${port ? `:${port}` : ''}/${path}?${options}`;
}

export function usePasswordHint({ keyring, fromEnvironment }: Desktop.ConnectionList): string {
  const t = useT();
  return t(fromEnvironment ? 'password.environment' : keyring ? 'password.keyring' : 'password.memory');
}

interface DatabaseDialogProps {
  desktop: Desktop.Api;
  list: Desktop.ConnectionList;
  /** The name of the open workspace, to move it; without, a new one is made. */
  moving?: string;
  onClose(): void;
}

export function DatabaseDialog({ desktop, list, moving, onClose }: DatabaseDialogProps) {
  const t = useT();
  const common = useCommon();
  const [form] = Form.useForm<Values>();
  const kind = Form.useWatch('kind', form) ?? 'postgres';
  const passwordHint = usePasswordHint(list);
  const test = useMutation({ mutationFn: (values: Values) => orThrow(desktop.testDatabase(urlOf(values))) });
  const finish = useMutation({
    mutationFn({ name, owner, ...values }: Values) {
      test.reset();
      const database = urlOf(values);
      return orThrow(moving ? desktop.moveToServer(database) : desktop.create({ name, owner, database }));
    },
  });
  const { data: progress } = useQuery({
    queryKey: ['move'],
    queryFn: async () => (await desktop.moveProgress()) ?? null,
    enabled: finish.isPending,
    refetchInterval: PROGRESS_EVERY_MS,
  });
  const required = [{ required: true, whitespace: true }];
  const tryIt = () =>
    form.validateFields(['host', 'database', 'user']).then(
      () => {
        finish.reset();
        test.mutate(form.getFieldsValue());
      },
      () => {},
    );

  return (
    <Dialog
      width={680}
      title={moving ? t('database.move', { name: moving }) : t('database.create')}
      closable={!finish.isPending}
      keyboard={!finish.isPending}
      onCancel={onClose}
      footer={
        <div className="lz-stack lz-database-footer">
          <ErrorAlert error={finish.error ?? test.error} />
          {test.data && <TestResult result={test.data} />}
          {finish.isPending && progress && (
            <div role="status">
              {t(`stages.${progress.stage}`)}
              <Progress
                strokeColor="var(--lz-primary)"
                aria-label={t(`stages.${progress.stage}`)}
                percent={Math.floor((100 * progress.done) / progress.total)}
              />
            </div>
          )}
          <div className="lz-row">
            <Button onClick={tryIt} loading={test.isPending} disabled={finish.isPending}>
              {t('database.test')}
            </Button>
            <Button onClick={onClose} disabled={finish.isPending}>
              {common('cancel')}
            </Button>
            <Button type="primary" htmlType="submit" form="database" loading={finish.isPending}>
              {t('database.next')}
            </Button>
          </div>
        </div>
      }
    >
      <p className="lz-soft">{t(moving ? 'database.moveHint' : 'database.createHint')}</p>
      <Form
        name="database"
        className="lz-database-form"
        form={form}
        layout="vertical"
        disabled={finish.isPending}
        initialValues={{ kind: 'postgres', tls: 'verify' }}
        onValuesChange={() => test.reset()}
        onFinish={finish.mutate}
      >
        {!moving && (
          <>
            <Form.Item name="name" label={t('database.name')} rules={required} className="lz-database-wide">
              <Input maxLength={LIMITS.name} />
            </Form.Item>
            <Form.Item name="owner" label={t('database.owner')}>
              <Input maxLength={LIMITS.name} />
            </Form.Item>
          </>
        )}
        <Form.Item name="kind" label={t('database.kind')}>
          <Select options={Object.entries(KINDS).map(([value, { label }]) => ({ value, label }))} />
        </Form.Item>
        <Form.Item
          name="host"
          label={t('database.host')}
          normalize={(text: string) => text.trim()}
          rules={[{ required: true, pattern: HOST, message: t('database.badHost') }]}
        >
          <Input placeholder={kind === 'sqlserver' ? 'db01\\OA' : 'db01'} />
        </Form.Item>
        <Form.Item name="port" label={t('database.port')}>
          <InputNumber min={1} max={65_535} precision={0} controls={false} placeholder={`${KINDS[kind].port}`} />
        </Form.Item>
        <Form.Item name="tls" label={t('database.tls')}>
          <Select options={TLS_MODES.map((value) => ({ value, label: t(`database.tlsModes.${value}`) }))} />
        </Form.Item>
        <Form.Item name="database" label={t('database.database')} rules={required}>
          <Input />
        </Form.Item>
        <Form.Item name="user" label={t('database.user')} rules={required}>
          <Input />
        </Form.Item>
        <Form.Item name="password" label={t('database.password')} extra={passwordHint} className="lz-database-full">
          <Input.Password autoComplete="off" />
        </Form.Item>
      </Form>
      {kind === 'sqlserver' && !test.data && <Alert type="warning" showIcon title={t('database.untried')} />}
    </Dialog>
  );
}

function TestResult({ result: { database, holdsWorkspace, checks } }: { result: Desktop.SelfTest }) {
  const t = useT();
  const failed = checks.some(({ failure }) => failure);
  return (
    <Alert
      type={failed ? 'error' : holdsWorkspace ? 'warning' : 'success'}
      title={[t(failed ? 'test.failed' : 'test.passed', { database }), holdsWorkspace && t('test.occupied')]
        .filter(Boolean)
        .join(' · ')}
      description={
        <ul className="lz-checks">
          {checks.map(({ name, failure }) => (
            <li key={name}>
              {failure ? <CloseOutlined aria-hidden /> : <CheckOutlined aria-hidden />} {t(`test.checks.${name}`)}
              {failure && `: ${failure}`}
            </li>
          ))}
        </ul>
      }
    />
  );
}
