import type { FlowFile } from '../../../src-main/core/flow/schema.ts';
import { useEditor } from '../store.ts';

/** One stay of the keyboard's focus in one place. */
let stay = {};
document.addEventListener('focusin', () => {
  stay = {};
});

export const isTextBox = (element: EventTarget | null): boolean =>
  element instanceof Element &&
  element.matches('textarea, [contenteditable="true"], input:not([type="checkbox"], [type="radio"])');

/** Edits from the properties panel. All that is typed during one stay in a text box is one step to undo. */
export function useEdit(): (change: (flow: FlowFile) => FlowFile) => void {
  const edit = useEditor((state) => state.edit);
  return (change) => {
    const focused = document.activeElement;
    edit(
      change,
      isTextBox(focused) && !focused?.closest('.ant-select:not(.ant-select-auto-complete)') ? stay : undefined,
    );
  };
}
