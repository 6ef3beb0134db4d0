import type { TableColumnsType } from 'antd';
import type { Person, Post, Unit } from '../../src-main/core/directory/schema.ts';
import { useDirectory, useNames } from '../shared/directory.ts';
import { RecordTable } from '../shared/RecordTable.tsx';
import { useSession } from '../shared/session.ts';
import { useCommon } from '../shared/strings.ts';
import { PersonAvatar, Pill, useSecrecyName } from '../shared/tags.tsx';
import { useNow } from '../shared/time.ts';
import { PersonActions } from './PersonActions.tsx';
import { useT } from './strings.ts';

/** The name of `company`, which the reader is already looking at, is left out of posts. */
export function PeopleTable({ people, company }: { people: readonly Person[]; company?: Unit }) {
  const t = useT();
  const common = useCommon();
  const session = useSession();
  const directory = useDirectory();
  const names = useNames();
  const secrecyName = useSecrecyName();
  const now = useNow();

  function describe(post: Post) {
    const unit = directory.unit(post.unit ?? '');
    const { company: employer } = directory.placeOf(post);
    return (
      <div key={post.unit ?? ''} className="lz-post">
        {[unit?.name, post.title].filter(Boolean).join(' · ')}
        {employer !== company && employer !== unit && <small className="lz-faint">{employer?.name}</small>}
      </div>
    );
  }

  function identify({ id, name, active }: Person) {
    const away = directory.data.proxies.find(({ person, from, to }) => person === id && from <= now && now < to);
    return (
      <div className="lz-person">
        <PersonAvatar name={name} size={32} />
        <div>
          <div className="lz-row">
            <strong>{name}</strong>
            {!active && <Pill tone="danger">{t('person.inactive')}</Pill>}
            {session.workspace.admins.includes(id) && <Pill tone="info">{t('person.admin')}</Pill>}
            {away && <Pill tone="warning">{t('person.away', { name: names.person(away.proxy) })}</Pill>}
          </div>
          <small className="lz-faint">{id}</small>
        </div>
      </div>
    );
  }

  const columns: TableColumnsType<Person> = [
    { title: t('person.name'), width: '26%', render: identify },
    { title: t('person.posts'), render: ({ posts }: Person) => posts.map(describe) },
    {
      title: t('person.roles'),
      width: '18%',
      render: ({ posts }: Person) => (
        <span className="lz-soft">{[...new Set(posts.flatMap(({ roles }) => roles))].join(common('separator'))}</span>
      ),
    },
    { title: t('person.manager'), width: '12%', render: ({ manager }: Person) => manager && names.person(manager) },
    { title: t('person.clearance'), width: 96, render: ({ clearance }: Person) => secrecyName(clearance) },
  ];
  const actions = session.admin ? (person: Person) => <PersonActions person={person} /> : undefined;
  return <RecordTable rows={people} rowKey="id" columns={columns} actions={actions} />;
}
