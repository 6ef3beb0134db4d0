import { Modal, type ModalProps } from 'antd';
import { useEffect, useRef, useState } from 'react';
import { focusIntoDialog, giveFocusBack } from './focus.ts';

interface DialogProps extends Omit<ModalProps, 'open' | 'centered'> {
  /** For a dialog that grows as it is filled in, whose controls would move if it were centred. */
  atTop?: boolean;
}

/** Open for as long as it is drawn. It takes the keyboard, and gives it back to what opened it. */
export function Dialog({ atTop, className = '', children, ...modal }: DialogProps) {
  const [opener] = useState(() => document.activeElement);
  useEffect(() => () => giveFocusBack(opener), [opener]);
  return (
    <Modal open centered={!atTop} className={`lz-dialog ${atTop ? 'lz-dialog-top' : ''} ${className}`} {...modal}>
      {children}
      <FirstFocus />
    </Modal>
  );
}

/** `autoFocus` comes too early for this: antd draws a dialog's content before it puts it on the page. */
export function FirstFocus() {
  const mark = useRef<HTMLSpanElement>(null);
  useEffect(() => focusIntoDialog(mark.current?.closest('[role=dialog]')), []);
  return <span ref={mark} hidden />;
}
