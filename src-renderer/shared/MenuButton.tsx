import { Dropdown, type DropdownProps, type MenuProps } from 'antd';
import { useRef } from 'react';

type MenuButtonProps = Pick<DropdownProps, 'placement' | 'disabled' | 'children'> &
  Pick<MenuProps, 'items' | 'selectedKeys' | 'className'>;

/** Gives its child, a button, a menu. It has no motion, which would move an entry from under a quick click. */
export function MenuButton({ items, selectedKeys, className, ...dropdown }: MenuButtonProps) {
  const button = useRef<Element>(null);
  const onClick: MenuProps['onClick'] = ({ domEvent }) => {
    // The Enter that chooses an entry would otherwise go on to press whatever has the focus next.
    domEvent.preventDefault();
    const isTaken = document.activeElement?.matches('input, textarea, [contenteditable]');
    if (!isTaken && button.current instanceof HTMLElement) button.current.focus({ preventScroll: true });
  };
  return (
    <Dropdown
      {...dropdown}
      trigger={['click']}
      transitionName=""
      autoFocus
      destroyOnHidden
      menu={{ items, selectedKeys, className, onClick }}
      onOpenChange={(open) => {
        if (open) button.current = document.activeElement;
      }}
    />
  );
}
