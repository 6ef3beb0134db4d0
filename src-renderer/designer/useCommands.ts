import { App } from 'antd';
import { useEffect, useEffectEvent } from 'react';
import { create } from 'zustand';
import type { FlowFile } from '../../src-main/core/flow/schema.ts';
import { copyOf, paste } from './edits/clipboard.ts';
import { isTextBox } from './properties/useEdit.ts';
import { type EditorStore, NOTHING } from './store.ts';
import { useT } from './strings.ts';
import { useNaming } from './useNaming.ts';

/** It outlives an editor, so that what is copied in one flow is pasted in another. */
export const useClipboard = create<{ copy?: FlowFile }>(() => ({}));

/** `Mod` is Ctrl, or ⌘ on a Mac. */
export const KEYS = {
  undo: ['Mod+Z'],
  redo: ['Mod+Shift+Z', 'Mod+Y'],
  copy: ['Mod+C'],
  cut: ['Mod+X'],
  paste: ['Mod+V'],
  duplicate: ['Mod+D'],
  remove: ['Delete', 'Backspace'],
  selectAll: ['Mod+A'],
  deselect: ['Escape'],
  properties: ['F2'],
  search: ['Mod+F'],
  help: ['?'],
};
export type Command = keyof typeof KEYS;
const COMMANDS = Object.keys(KEYS) as Command[];
const OFF_THE_DIAGRAM: Command[] = ['undo', 'redo', 'remove', 'properties', 'search', 'help'];

export function useCommands(store: EditorStore): Record<Command, () => void> {
  const t = useT();
  const naming = useNaming();
  const { message } = App.useApp();
  const { undo, redo, removeSelected, select, edit, show } = store.getState();

  function selected() {
    const { flow, selection } = store.getState();
    const part = copyOf(flow, selection.statuses);
    return part.statuses.length > 0 ? part : undefined;
  }
  function copy() {
    const part = selected();
    if (!part) return;
    useClipboard.setState({ copy: part });
    void message.success({ key: 'copied', content: t('tools.copied', { count: part.statuses.length }) });
  }
  function put(part: FlowFile | undefined) {
    if (!part) return;
    const { flow, pasted } = paste(store.getState().flow, part, naming);
    edit(() => flow);
    show({ status: pasted.statuses[0] });
    select(pasted);
  }

  return {
    undo,
    redo,
    copy,
    cut() {
      const part = selected();
      if (!part) return;
      copy();
      select({ ...store.getState().selection, statuses: part.statuses.map(({ key }) => key) });
      removeSelected();
    },
    paste: () => put(useClipboard.getState().copy),
    duplicate: () => put(selected()),
    remove: removeSelected,
    selectAll() {
      const { statuses, disposals } = store.getState().flow;
      select({ statuses: statuses.map(({ key }) => key), disposals: disposals.map(({ key }) => key) });
    },
    deselect: () => select(NOTHING),
    properties: () => document.querySelector<HTMLInputElement>('.properties-body input')?.select(),
    search: () => store.setState({ view: 'diagram', finding: {} }),
    help: () => store.setState({ listingKeys: true }),
  };
}

function chordOf({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  return ctrlKey || metaKey ? `Mod+${shiftKey ? 'Shift+' : ''}${key.toUpperCase()}` : key;
}

/** Text boxes, selected text, dialogs and menus keep their own keys. */
export function useShortcuts(store: EditorStore, commands: Record<Command, () => void>): void {
  const press = useEffectEvent((event: KeyboardEvent) => {
    const within = (selector: string) => (event.target instanceof Element ? event.target.closest(selector) : null);
    const command = COMMANDS.find((one) => KEYS[one].includes(chordOf(event)));
    const { view } = store.getState();

    if (!command || view === 'history' || within('[role="dialog"], [role="menu"]')) return;
    if (isTextBox(event.target) && command !== 'search') return;
    if (view !== 'diagram' && !OFF_THE_DIAGRAM.includes(command)) return;
    if ((command === 'remove' || command === 'deselect') && within('.properties, nav')) return;
    if (command === 'copy' && getSelection()?.toString()) return;
    event.preventDefault();
    commands[command]();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => press(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);
}
