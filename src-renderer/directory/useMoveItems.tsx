import { ArrowDownOutlined, ArrowUpOutlined } from '@ant-design/icons';
import { useShowError } from '../shared/errors.tsx';
import { placedAt } from './arrange.ts';
import { useT } from './strings.ts';

/** The menu items that move a unit or a person among its siblings. */
export function useMoveItems() {
  const t = useT();
  const showError = useShowError();
  return <T extends { id: string; order: number }>(item: T, siblings: T[], save: (moved: T[]) => Promise<void>) =>
    (['up', 'down'] as const).map((key) => {
      const index = siblings.indexOf(item) + (key === 'up' ? -1 : 1);
      return {
        key,
        icon: key === 'up' ? <ArrowUpOutlined aria-hidden /> : <ArrowDownOutlined aria-hidden />,
        label: t(key),
        disabled: !siblings[index],
        onClick: () => void save(placedAt(siblings, item, index)).catch(showError),
      };
    });
}
