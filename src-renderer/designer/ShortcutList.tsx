import { Dialog } from '../shared/Dialog.tsx';
import { useEditor, useEditorStore } from './store.ts';
import { useT } from './strings.ts';
import { KEYS } from './useCommands.ts';

const MOD = navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl';
export const keysText = (chord = ''): string => chord.replace('Mod', MOD);

export function ShortcutList() {
  const t = useT();
  const store = useEditorStore();
  const open = useEditor((state) => state.listingKeys);
  const rows: [string, string[]][] = [
    [t('undo'), KEYS.undo],
    [t('redo'), KEYS.redo],
    [t('tools.copy'), KEYS.copy],
    [t('tools.cut'), KEYS.cut],
    [t('tools.paste'), KEYS.paste],
    [t('tools.duplicate'), KEYS.duplicate],
    [t('delete'), KEYS.remove],
    [t('shortcuts.selectAll'), KEYS.selectAll],
    [t('shortcuts.deselect'), KEYS.deselect],
    [t('shortcuts.addToSelection'), [`Mod+${t('shortcuts.click')}`]],
    [t('shortcuts.area'), [`Shift+${t('shortcuts.drag')}`]],
    [t('shortcuts.nudge'), ['←', '↑', '↓', '→']],
    [t('shortcuts.properties'), KEYS.properties],
    [t('tools.search'), KEYS.search],
    [t('shortcuts.title'), KEYS.help],
  ];
  if (!open) return null;
  return (
    <Dialog
      width={440}
      title={t('shortcuts.title')}
      footer={null}
      onCancel={() => store.setState({ listingKeys: false })}
    >
      <dl className="shortcuts">
        {rows.map(([name, chords]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>
              {chords.map((chord) => (
                <kbd key={chord}>{keysText(chord)}</kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
