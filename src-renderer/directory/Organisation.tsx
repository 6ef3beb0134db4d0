import { PlusOutlined, SearchOutlined, TeamOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import { useMemo, useState } from 'react';
import type { Unit } from '../../src-main/core/directory/schema.ts';
import { useDirectory } from '../shared/directory.ts';
import { navigate } from '../shared/navigation.ts';
import { Panel } from '../shared/Page.tsx';
import { findPeople } from '../shared/pickers/rows.ts';
import { useMatcher } from '../shared/pickers/useMatcher.ts';
import { SearchBox } from '../shared/SearchBox.tsx';
import { useSession } from '../shared/session.ts';
import { EmptyState } from '../shared/states.tsx';
import { PeopleTable } from './PeopleTable.tsx';
import { useT } from './strings.ts';
import { UnitCard } from './UnitCard.tsx';
import { UnitDialog } from './UnitDialog.tsx';
import { UnitTree } from './UnitTree.tsx';

export function Organisation({ unit: chosen }: { unit: Unit | undefined }) {
  const t = useT();
  const { admin } = useSession();
  const directory = useDirectory();
  const [typed, setTyped] = useState('');
  const [adding, setAdding] = useState(false);
  const search = typed.trim();
  const matches = useMatcher('people', search !== '');
  const unit = search ? undefined : chosen;

  const people = useMemo(
    () =>
      unit
        ? directory.people.filter(({ posts }) => posts.some((post) => directory.isWithin(post, unit)))
        : findPeople(directory, directory.people, search, matches),
    [directory, unit, search, matches],
  );
  function choose(id = '') {
    setTyped('');
    navigate('directory', 'units', id);
  }

  return (
    <>
      <div className="lz-org-side">
        <SearchBox label={t('search')} value={typed} onChange={setTyped} />
        <Button
          className="lz-org-everyone"
          type="text"
          icon={<TeamOutlined aria-hidden />}
          aria-pressed={!unit && !search}
          onClick={() => choose()}
        >
          {t('everyone')}
        </Button>
        <UnitTree selected={unit?.id} onSelect={choose} />
        {admin && (
          <Button type="dashed" icon={<PlusOutlined aria-hidden />} onClick={() => setAdding(true)}>
            {t('unit.add')}
          </Button>
        )}
      </div>
      <div className="lz-org-main lz-stack">
        {unit && <UnitCard unit={unit} />}
        <Panel
          flush
          title={search ? t('found', { search }) : unit ? t('headcount', { count: people.length }) : t('everyone')}
        >
          {people.length > 0 ? (
            <PeopleTable
              key={unit?.id ?? search}
              people={people}
              company={directory.placeOf({ unit: unit?.id }).company}
            />
          ) : search ? (
            <EmptyState icon={<SearchOutlined />} title={t('empty.search')} hint={t('empty.searchHint')} />
          ) : (
            <EmptyState icon={<TeamOutlined />} title={t(unit ? 'empty.unit' : 'empty.title')} />
          )}
        </Panel>
      </div>
      {adding && <UnitDialog inside={unit} onClose={() => setAdding(false)} />}
    </>
  );
}
