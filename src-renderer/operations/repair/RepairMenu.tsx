import { DownOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import { MenuButton } from '../../shared/MenuButton.tsx';
import { useT } from '../strings.ts';
import type { RepairProps } from './commands.ts';

const ACTIONS = [
  'transfer',
  'resend',
  'jump',
  'cancel',
  'edit',
  'extend',
  'suspend',
  'resume',
  'reopen',
  'void',
] as const;

/** Every repair, for the selected rows. The preview tells which of them each one suits. */
export function RepairMenu({
  onChoose,
  ...selection
}: Omit<RepairProps, 'action'> & { onChoose(repair: RepairProps): void }) {
  const t = useT();
  const items = ACTIONS.map((action) => ({
    key: action,
    label: t(`action.${action}`),
    danger: action === 'void',
    onClick: () => onChoose({ action, ...selection }),
  }));
  return (
    <MenuButton items={items} disabled={selection.targets.length === 0}>
      <Button icon={<DownOutlined aria-hidden />} iconPlacement="end">
        {t('repair.menu')}
      </Button>
    </MenuButton>
  );
}
