import type { MenuProps } from 'antd';

/** The Enter that opens a dialog from a menu would otherwise go on to press the button that then has the focus. */
export const menuOf = (items: MenuProps['items']): MenuProps => ({
  items,
  onClick: ({ domEvent }) => domEvent.preventDefault(),
});
