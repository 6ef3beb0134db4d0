import { FolderOpenOutlined } from '@ant-design/icons';
import { Segmented } from 'antd';
import { useState } from 'react';
import { navigate, useRoute } from '../shared/navigation.ts';
import { Page } from '../shared/Page.tsx';
import { EmptyState, Loaded } from '../shared/states.tsx';
import { Details } from './Details.tsx';
import type { Located, Zone } from './entry.ts';
import { useT } from './strings.ts';
import { Tree, useFolder } from './Tree.tsx';
import './zones.css';

const ZONES: Zone[] = ['working', 'backup', 'archive', 'mail', 'templates'];

function Browser({ zone }: { zone: Zone }) {
  const t = useT();
  const [selected, setSelected] = useState<Located>();
  const root = useFolder(zone, '');
  return (
    <Loaded query={root}>
      {({ pages: [first] }) =>
        first?.entries.length ? (
          <>
            <section className="zone-files" aria-label={t(`zone.${zone}`)}>
              <p className="zone-layout">
                <code className="lz-mono">{first.folder}/</code> {t(`layout.${zone}`)}
              </p>
              <Tree zone={zone} path="" selected={selected?.path} onSelect={setSelected} />
            </section>
            <aside className="zone-details lz-stack" aria-label={t('details')}>
              {selected ? (
                <Details located={selected} root={first.folder} />
              ) : (
                <EmptyState icon={<FolderOpenOutlined />} title={t('choose')} hint={t(`about.${zone}`)} />
              )}
            </aside>
          </>
        ) : (
          <EmptyState
            icon={<FolderOpenOutlined />}
            title={t('empty', { zone: t(`zone.${zone}`) })}
            hint={t(`about.${zone}`)}
          />
        )
      }
    </Loaded>
  );
}

export default function Zones() {
  const t = useT();
  const [wanted] = useRoute().path;
  const zone = ZONES.find((one) => one === wanted) ?? 'working';
  const options = ZONES.map((value) => ({ value, label: t(`zone.${value}`) }));
  return (
    <Page
      fill
      title={t('title')}
      actions={
        <Segmented
          aria-label={t('title')}
          options={options}
          value={zone}
          onChange={(next) => navigate('zones', next)}
        />
      }
    >
      <Browser key={zone} zone={zone} />
    </Page>
  );
}
