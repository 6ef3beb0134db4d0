import { DeleteOutlined, EditOutlined, MoreOutlined, PlusOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import { useState } from 'react';
import type { Unit } from '../../src-main/core/directory/schema.ts';
import { useReview } from '../operations/impact/useReview.tsx';
import { client } from '../shared/api.ts';
import { useConfirm } from '../shared/confirm.ts';
import { useDirectory } from '../shared/directory.ts';
import { MenuButton } from '../shared/MenuButton.tsx';
import { unitsBeside } from './arrange.ts';
import { shown } from './changes.ts';
import { useT } from './strings.ts';
import { UnitDialog } from './UnitDialog.tsx';
import { useMoveItems } from './useMoveItems.tsx';

export function UnitActions({ unit }: { unit: Unit }) {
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
    confirm({ title: t('unit.removeTitle', { name: unit.name }), okText: t('unit.remove') }, async () => {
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
