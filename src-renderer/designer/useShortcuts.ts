import { useEffect } from 'react';
import { isTextBox } from './properties/useEdit.ts';
import type { EditorStore } from './store.ts';

/** Undo, redo and delete. Text boxes, dialogs and menus keep their own keys. */
export function useShortcuts(store: EditorStore): void {
  useEffect(() => {
    function press(event: KeyboardEvent) {
      const within = (selector: string) => event.target instanceof Element && event.target.closest(selector);
      if (isTextBox(event.target) || within('[role="dialog"], [role="menu"]')) return;
      const { undo, redo, removeSelected } = store.getState();
      const key = event.key.toLowerCase();
      const chords: Record<string, () => void> = { z: event.shiftKey ? redo : undo, y: redo };
      const deleting = (key === 'delete' || key === 'backspace') && !within('.properties, nav');
      const act = event.ctrlKey || event.metaKey ? chords[key] : deleting && removeSelected;
      if (!act) return;
      event.preventDefault();
      act();
    }
    addEventListener('keydown', press);
    return () => removeEventListener('keydown', press);
  }, [store]);
}
