import { ClearOutlined, FolderOpenOutlined, SafetyOutlined, SearchOutlined } from '@ant-design/icons';
import { useInfiniteQuery } from '@tanstack/react-query';
import { Button, Segmented } from 'antd';
import { useState } from 'react';
import { useDebounce } from 'use-debounce';
import { formatSize } from '../../src-main/core/sizes.ts';
import { api, BY_CURSOR } from '../shared/api.ts';
import { hrefOf, navigate, useRoute } from '../shared/navigation.ts';
import { Page } from '../shared/Page.tsx';
import { SearchBox } from '../shared/SearchBox.tsx';
import { EmptyState, Loaded } from '../shared/states.tsx';
import { Details } from './Details.tsx';
import type { Located, Zone } from './entry.ts';
import { useT } from './strings.ts';
import { AddTemplate } from './Templates.tsx';
import { Branches, type Choosing, Tree, useFolder } from './Tree.tsx';
import { CheckDialog } from './upkeep/CheckDialog.tsx';
import { PurgeDialog } from './upkeep/PurgeDialog.tsx';
import './zones.css';

const ZONES: Zone[] = ['working', 'backup', 'archive', 'mail', 'templates'];
const TYPING_MS = 250;

interface Filter {
  search: string;
  instance?: string;
}

function Found({ zone, search, instance, ...choosing }: Filter & Choosing & { zone: Exclude<Zone, 'templates'> }) {
  const t = useT();
  const input = (cursor: string | undefined) => ({ zone, search, instance, cursor });
  const found = useInfiniteQuery(api.zones.search.infiniteOptions({ input, ...BY_CURSOR }));
  if (found.data?.pages[0]?.entries.length !== 0)
    return <Branches zone={zone} depth={0} listing={found} {...choosing} />;
  return (
    <EmptyState icon={<SearchOutlined />} title={t('notFound', { zone: t(`zone.${zone}`) })} hint={t('otherZones')} />
  );
}

function Browser({ zone, search, instance, onSearch }: Filter & { zone: Zone; onSearch(text: string): void }) {
  const t = useT();
  const [selected, setSelected] = useState<Located>();
  const [words] = useDebounce(search.trim(), TYPING_MS);
  const root = useFolder(zone, '');
  const choosing = { selected: selected?.entry.path, onSelect: setSelected };
  const top = root.data?.pages[0];
  const empty = (title: string) => <EmptyState icon={<FolderOpenOutlined />} title={title} hint={t(`about.${zone}`)} />;
  // A template that is replaced keeps its name, and is shown as it now is.
  const entry = top?.entries.find(({ path }) => path === choosing.selected) ?? selected?.entry;

  function listing(isEmpty: boolean) {
    if (zone !== 'templates' && (words || instance))
      return <Found zone={zone} search={words} instance={instance} {...choosing} />;
    return isEmpty ? (
      empty(t('empty', { zone: t(`zone.${zone}`) }))
    ) : (
      <Tree zone={zone} path="" depth={0} {...choosing} />
    );
  }

  return (
    <>
      <section className="zone-files" aria-label={t(`zone.${zone}`)}>
        <div className="zone-tools">
          {zone === 'templates' ? (
            <AddTemplate />
          ) : (
            <SearchBox label={t('search')} value={search} onChange={onSearch} />
          )}
          {instance && <Button href={hrefOf('zones', zone)}>{t('showAll')}</Button>}
          {top && (
            <span className="lz-soft lz-numeric">
              {t('files', { count: top.files })} · {formatSize(top.size)}
            </span>
          )}
        </div>
        <p className="zone-layout">
          <code className="lz-mono">{top?.folder}/</code> {t(`layout.${zone}`)}
        </p>
        <Loaded query={root}>{() => listing(top?.files === 0)}</Loaded>
      </section>
      <aside className="zone-details lz-stack" aria-label={t('details')}>
        {entry && top ? (
          <Details key={entry.path} located={{ zone, entry }} root={top.folder} onGone={() => setSelected(undefined)} />
        ) : (
          top?.files !== 0 && empty(t('choose'))
        )}
      </aside>
    </>
  );
}

/** `#/zones/ZONE/INSTANCE` shows one instance's folders. */
export default function Zones() {
  const t = useT();
  const [wanted, instance] = useRoute().path;
  const [search, setSearch] = useState('');
  const [dialog, setDialog] = useState<'check' | 'purge'>();
  const zone = ZONES.find((one) => one === wanted) ?? 'working';
  const options = ZONES.map((value) => ({ value, label: t(`zone.${value}`) }));
  return (
    <Page
      fill
      title={t('title')}
      actions={
        <>
          <Segmented
            aria-label={t('title')}
            options={options}
            value={zone}
            onChange={(next) => navigate('zones', next, ...(instance ? [instance] : []))}
          />
          <Button icon={<SafetyOutlined aria-hidden />} onClick={() => setDialog('check')}>
            {t('check.title')}
          </Button>
          <Button icon={<ClearOutlined aria-hidden />} onClick={() => setDialog('purge')}>
            {t('purge.title')}
          </Button>
        </>
      }
    >
      <Browser key={zone} zone={zone} search={search} instance={instance} onSearch={setSearch} />
      {dialog === 'check' && <CheckDialog onClose={() => setDialog(undefined)} />}
      {dialog === 'purge' && <PurgeDialog onClose={() => setDialog(undefined)} />}
    </Page>
  );
}
