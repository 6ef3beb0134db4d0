import { DeleteOutlined, EditOutlined, MoreOutlined, PlusOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import { useState } from 'react';
import { type Unit, unitCode } from '../../src-main/core/directory/schema.ts';
import { useReview } from '../operations/impact/useReview.tsx';
import { client } from '../shared/api.ts';
import { useConfirm } from '../shared/confirm.ts';
import { useDirectory } from '../shared/directory.ts';
import { MenuButton } from '../shared/MenuButton.tsx';
import { lineOf } from '../shared/pickers/rows.ts';
import { useSession } from '../shared/session.ts';
import { useCommon } from '../shared/strings.ts';
import { PersonAvatar, Pill } from '../shared/tags.tsx';
import { unitsBeside } from './arrange.ts';
import { shown } from './changes.ts';
import { useT } from './strings.ts';
import { DUTIES, UnitDialog } from './UnitDialog.tsx';
import { useMoveItems } from './useMoveItems.tsx';

export function UnitCard({ unit }: { unit: Unit }) {
  const t = useT();
  const common = useCommon();
  const { admin } = useSession();
  const directory = useDirectory();
  const facts = [
    lineOf(directory, unit.parent)
      .map(({ name }) => name)
      .join(' / '),
    unitCode(unit) !== unit.name && `${t('unit.code')} ${unitCode(unit)}`,
    unit.shortName && `${t('unit.shortName')} ${unit.shortName}`,
  ];
  return (
    <section className="lz-panel lz-unit" aria-label={unit.name}>
      <div className="lz-unit-head">
        <div>
          <div className="lz-row">
            <h2>{unit.name}</h2>
            <Pill tone="primary">{common(`unitKind.${unit.kind}`)}</Pill>
          </div>
          <div className="lz-faint">{facts.filter(Boolean).join(' · ')}</div>
        </div>
        {admin && <UnitActions unit={unit} />}
      </div>
      <dl className="lz-unit-duties">
        {DUTIES.map((duty) => {
          const holder = directory.person(unit[duty] ?? '');
          return (
            <div key={duty}>
              <dt>{t(`unit.${duty}`)}</dt>
              {holder ? (
                <dd>
                  <PersonAvatar name={holder.name} size={24} />
                  {holder.name}
                  {!holder.active && <Pill tone="danger">{t('person.inactive')}</Pill>}
                </dd>
              ) : (
                <dd className="lz-faint">{t(duty === 'clerk' && unit.head ? 'unit.headReceives' : 'unit.vacant')}</dd>
              )}
            </div>
          );
        })}
      </dl>
    </section>
  );
}

function UnitActions({ unit }: { unit: Unit }) {
  const t = useT();
  const directory = useDirectory();
  const confirm = useConfirm();
  const review = useReview();
  const moveItems = useMoveItems();
  const [dialog, setDialog] = useState<{ unit: Unit } | { inside: Unit }>();
  const isEmpty =
    directory.units.every(({ parent }) => parent !== unit.id) &&
    directory.people.every(({ posts }) => posts.every((post) => post.unit !== unit.id));
  const remove = () =>
    confirm({ title: t('unit.removeTitle', { name: unit.name }) }, async () => {
      if (await review.accepts({ removeUnits: [unit.id] })) await shown(client.directory.removeUnit({ id: unit.id }));
    });
  const items = [
    {
      key: 'add',
      icon: <PlusOutlined aria-hidden />,
      label: t('unit.addInside'),
      onClick: () => setDialog({ inside: unit }),
    },
    ...moveItems(unit, unitsBeside(directory, unit), (units) => shown(client.directory.edit({ units }))),
    { type: 'divider' as const },
    {
      key: 'remove',
      icon: <DeleteOutlined aria-hidden />,
      label: t(isEmpty ? 'unit.remove' : 'unit.notEmpty'),
      danger: true,
      disabled: !isEmpty,
      onClick: remove,
    },
  ];
  return (
    <div className="lz-row">
      <Button icon={<EditOutlined aria-hidden />} onClick={() => setDialog({ unit })}>
        {t('unit.edit')}
      </Button>
      <MenuButton items={items}>
        <Button icon={<MoreOutlined />} aria-label={t('actionsFor', { name: unit.name })} />
      </MenuButton>
      {dialog && <UnitDialog {...dialog} onClose={() => setDialog(undefined)} />}
    </div>
  );
}
