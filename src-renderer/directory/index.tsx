import { ImportOutlined, TeamOutlined, UserAddOutlined } from '@ant-design/icons';
import { Button, Segmented } from 'antd';
import { useState } from 'react';
import { client } from '../shared/api.ts';
import { useDirectory } from '../shared/directory.ts';
import { ExportButton } from '../shared/ExportButton.tsx';
import { navigate, useRoute } from '../shared/navigation.ts';
import { Page } from '../shared/Page.tsx';
import { useSession } from '../shared/session.ts';
import { EmptyState } from '../shared/states.tsx';
import { ImportDialog } from './ImportDialog.tsx';
import { Organisation } from './Organisation.tsx';
import { PersonDialog } from './PersonDialog.tsx';
import { Proxies } from './Proxies.tsx';
import { useT } from './strings.ts';
import './directory.css';

export default function DirectoryScreen() {
  const t = useT();
  const { admin } = useSession();
  const directory = useDirectory();
  const [view = 'units', unitId = ''] = useRoute(({ path }) => path);
  const [dialog, setDialog] = useState<'import' | 'person'>();
  const unit = directory.unit(unitId);
  const isEmpty = directory.people.length + directory.units.length === 0;
  const close = () => setDialog(undefined);

  const adding = admin && (
    <>
      <Button icon={<ImportOutlined aria-hidden />} onClick={() => setDialog('import')}>
        {t('import.open')}
      </Button>
      <Button type="primary" icon={<UserAddOutlined aria-hidden />} onClick={() => setDialog('person')}>
        {t('person.add')}
      </Button>
    </>
  );
  const views = (
    <Segmented
      aria-label={t('title')}
      value={view}
      options={[
        { value: 'units', label: t('organisation') },
        { value: 'proxies', label: t('proxy.title') },
      ]}
      onChange={(next) => navigate('directory', next)}
    />
  );
  const people = directory.people.filter(({ active }) => active).length;

  return (
    <Page
      title={t('title')}
      subtitle={!isEmpty && t('summary', { people, units: directory.units.length })}
      fill={view !== 'proxies'}
      actions={
        !isEmpty && (
          <>
            {views}
            {admin && <ExportButton sheet={(wanted) => client.directory.export(wanted)} />}
            {adding}
          </>
        )
      }
    >
      {isEmpty && (
        <EmptyState icon={<TeamOutlined />} title={t('empty.title')} hint={t('empty.hint')}>
          {adding}
        </EmptyState>
      )}
      {!isEmpty && (view === 'proxies' ? <Proxies /> : <Organisation unit={unit} />)}
      {dialog === 'import' && <ImportDialog onClose={close} />}
      {dialog === 'person' && <PersonDialog unit={unit?.id} onClose={close} />}
    </Page>
  );
}
