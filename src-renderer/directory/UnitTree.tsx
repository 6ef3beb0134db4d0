import { Tree, type TreeDataNode, type TreeProps } from 'antd';
import { type Key, useMemo, useState } from 'react';
import { UNIT_KINDS } from '../../src-main/core/directory/schema.ts';
import { useReview } from '../operations/impact/useReview.tsx';
import { client } from '../shared/api.ts';
import { useConfirm } from '../shared/confirm.ts';
import { useDirectory, useNames } from '../shared/directory.ts';
import { useShowError } from '../shared/errors.tsx';
import { lineOf } from '../shared/pickers/rows.ts';
import { useSession } from '../shared/session.ts';
import { placedAt, unitsBeside } from './arrange.ts';
import { shown } from './changes.ts';
import { useT } from './strings.ts';

export function UnitTree({ selected, onSelect }: { selected?: string; onSelect(id: string): void }) {
  const t = useT();
  const { admin } = useSession();
  const directory = useDirectory();
  const names = useNames();
  const confirm = useConfirm();
  const review = useReview();
  const showError = useShowError();
  const [toggled, setToggled] = useState<ReadonlyMap<Key, boolean>>(new Map());

  const nodes = useMemo(() => {
    const inside = Map.groupBy(directory.units, ({ parent }) => parent);
    const under = (parent?: string): TreeDataNode[] =>
      (inside.get(parent) ?? []).map(({ id, name, kind }) => ({
        key: id,
        title: name,
        className: `lz-org-${kind}`,
        children: under(id),
      }));
    return under();
  }, [directory]);

  const above = lineOf(directory, selected).slice(0, -1);
  const expanded = directory.units.filter((unit) => toggled.get(unit.id) ?? (!unit.parent || above.includes(unit)));

  // A unit lands inside a larger kind and beside its own, wherever along the row it is let go.
  const rank = ({ key }: TreeDataNode) => UNIT_KINDS.indexOf(directory.unit(String(key))?.kind ?? 'room');
  const allowDrop: TreeProps['allowDrop'] = ({ dragNode, dropNode, dropPosition }) =>
    rank(dropNode) < rank(dragNode) || (rank(dropNode) === rank(dragNode) && dropPosition !== 0);

  const onDrop: TreeProps['onDrop'] = ({ dragNode, node, dropToGap, dropPosition }) => {
    const dragged = directory.unit(String(dragNode.key));
    const target = directory.unit(String(node.key));
    if (!dragged || !target) return;
    const isBeside = dragged.kind === target.kind;
    const moved = { ...dragged, parent: isBeside ? target.parent : target.id };
    const siblings = unitsBeside(directory, moved).filter((unit) => unit !== dragged);
    const after = isBeside ? siblings.indexOf(target) + 1 : siblings.length;
    const index = dropToGap && dropPosition >= 0 ? after : 0;
    const units = placedAt(siblings, moved, index);
    const move = async () => (await review.accepts({ units })) && shown(client.directory.edit({ units }));
    if (moved.parent === dragged.parent) return void move().catch(showError);
    const parent = moved.parent ? names.unit(moved.parent) : t('unit.top');
    const title = t('unit.moveTitle', { name: dragged.name, parent });
    confirm({ title, content: t('unit.moveHint'), okText: t('unit.move') }, move);
  };

  return (
    <div className="lz-org-tree">
      {nodes.length > 0 && (
        <Tree
          blockNode
          aria-label={t('organisation')}
          treeData={nodes}
          selectedKeys={selected ? [selected] : []}
          onSelect={(_, { node }) => onSelect(String(node.key))}
          expandedKeys={expanded.map(({ id }) => id)}
          onExpand={(_, change) => setToggled(new Map(toggled).set(change.node.key, change.expanded))}
          draggable={admin && { icon: false }}
          allowDrop={allowDrop}
          onDrop={onDrop}
        />
      )}
    </div>
  );
}
