import { Select } from 'antd';
import type { HeldItem } from '../../../src-main/core/view/types.ts';
import { useNames } from '../../shared/directory.ts';
import { whenFreeToLeave } from '../../shared/navigation.ts';
import { Pill } from '../../shared/tags.tsx';
import type { Desk } from '../actions/useActing.ts';
import { useT } from '../strings.ts';

/** Which work item the actions are for. */
export function Standing({ desk, items, onItem }: { desk: Desk; items: HeldItem[]; onItem(item: string): void }) {
  const t = useT();
  const names = useNames();
  const { actor, flow, item, draft } = desk;
  if (!item) return null;
  const capacityOf = ({ person, capacity }: HeldItem) =>
    [
      person !== actor && t('log.onBehalfOf', { name: names.person(person) }),
      capacity && t(`log.capacity.${capacity}`),
    ].filter(Boolean);
  const labelOf = (held: HeldItem) => [flow.nameOf(held.status), ...capacityOf(held)].join(' · ');

  return (
    <>
      {items.length > 1 ? (
        <Select
          aria-label={t('bar.item')}
          popupMatchSelectWidth={false}
          options={items.map((held) => ({ value: held.id, label: labelOf(held) }))}
          value={item.id}
          onChange={(id) => whenFreeToLeave(() => onItem(id))}
        />
      ) : (
        <strong>{t('bar.yourTurn', { status: labelOf(item) })}</strong>
      )}
      {draft.dirty ? (
        <Pill tone="warning">{t('bar.unsaved')}</Pill>
      ) : (
        item.sender && <span className="lz-faint">{t('bar.from', { name: names.person(item.sender) })}</span>
      )}
    </>
  );
}
