import { RollbackOutlined } from '@ant-design/icons';
import { useQuery } from '@tanstack/react-query';
import { App, Button, Form, Input, Select } from 'antd';
import { useEffect, useState } from 'react';
import { formatSize } from '../../src-main/core/sizes.ts';
import { api, client } from '../shared/api.ts';
import { ErrorAlert } from '../shared/errors.tsx';
import { FormDialog } from '../shared/FormDialog.tsx';
import { newId } from '../shared/ids.ts';
import { Pill } from '../shared/tags.tsx';
import { useTime } from '../shared/time.ts';
import { compare } from './compare.ts';
import { type Entry, realName } from './entry.ts';
import { useT } from './strings.ts';
import { useFolder } from './Tree.tsx';

const TONES = { same: undefined, changed: 'warning', renamed: 'info', added: 'success', removed: 'danger' } as const;
const HOME_DEPTH = 4;

const useFilesOf = (path: string) => useQuery(api.zones.list.queryOptions({ input: { zone: 'backup', path } }));

function Differences({ from, to }: { from: string; to: string }) {
  const t = useT();
  const [before, after] = [useFilesOf(from), useFilesOf(to)];
  if (!before.data || !after.data) return <ErrorAlert error={before.error ?? after.error} />;
  return (
    <ul className="zone-differences" aria-label={t('snapshots.differences')}>
      {compare(before.data.entries, after.data.entries).map(({ change, from, to }) => {
        const both = (text: (entry: Entry) => string) =>
          [...new Set([from, to].flatMap((entry) => (entry ? [text(entry)] : [])))].join(' → ');
        return (
          <li key={(to ?? from)?.path}>
            <Pill tone={TONES[change]}>{t(`snapshots.${change}`)}</Pill>
            <span className="zone-name">{both(realName)}</span>
            <span className="zone-facts lz-faint">{both(({ size }) => formatSize(size))}</span>
          </li>
        );
      })}
    </ul>
  );
}

function RestoreDialog({ path, name, onClose }: { path: string; name: string; onClose(): void }) {
  const t = useT();
  const { message } = App.useApp();
  async function restore({ opinion }: { opinion: string }) {
    await client.upkeep.restoreSnapshot({ id: newId(), path, opinion });
    void message.success(t('snapshots.restored'));
  }
  return (
    <FormDialog
      title={t('snapshots.restore', { name })}
      okText={t('snapshots.confirm')}
      initial={{}}
      onSave={restore}
      onClose={onClose}
    >
      <p className="lz-soft">{t('snapshots.restoreHint')}</p>
      <Form.Item name="opinion" label={t('snapshots.reason')} rules={[{ required: true, whitespace: true }]}>
        <Input.TextArea rows={3} />
      </Form.Item>
    </FormDialog>
  );
}

const numberOf = (path: string) => path.split('/').at(-1)?.split('=')[0] ?? '';

/** `entry` is an instance's folder in the backup zone, or one snapshot in it. */
export function Snapshots({ entry }: { entry: Entry }) {
  const t = useT();
  const time = useTime();
  const home = entry.path.split('/').slice(0, HOME_DEPTH).join('/');
  const { data, hasNextPage, isFetching, fetchNextPage } = useFolder('backup', home);
  useEffect(() => void (hasNextPage && !isFetching && fetchNextPage()), [hasNextPage, isFetching, fetchNextPage]);
  const [chosen, choose] = useState<{ from?: string; to?: string }>({
    from: entry.path === home ? undefined : entry.path,
  });
  const [restoring, setRestoring] = useState(false);

  const snapshots = data?.pages.flatMap((page) => page.entries) ?? [];
  const { from = (snapshots.at(-2) ?? snapshots[0])?.path, to = snapshots.at(-1)?.path } = chosen;
  if (!from || !to) return null;
  const options = snapshots.map(({ path, label, modifiedAt }) => ({
    value: path,
    label: [numberOf(path), label, time.brief(modifiedAt)].filter(Boolean).join(' · '),
  }));
  return (
    <section className="zone-snapshots lz-stack">
      <h3>{t('snapshots.compare')}</h3>
      <div className="zone-pair">
        <Select
          aria-label={t('snapshots.from')}
          options={options}
          value={from}
          onChange={(path) => choose({ ...chosen, from: path })}
        />
        <span aria-hidden>→</span>
        <Select
          aria-label={t('snapshots.to')}
          options={options}
          value={to}
          onChange={(path) => choose({ ...chosen, to: path })}
        />
      </div>
      <Differences from={from} to={to} />
      <div>
        <Button icon={<RollbackOutlined aria-hidden />} onClick={() => setRestoring(true)}>
          {t('snapshots.restore', { name: numberOf(from) })}
        </Button>
      </div>
      {restoring && <RestoreDialog path={from} name={numberOf(from)} onClose={() => setRestoring(false)} />}
    </section>
  );
}
