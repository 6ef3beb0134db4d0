import { EllipsisOutlined } from '@ant-design/icons';
import { useReactFlow } from '@xyflow/react';
import { App, type MenuProps } from 'antd';
import { flowSchema } from '../../src-main/core/flow/schema.ts';
import type { ArrowEdge } from '../canvas/DisposalArrow.tsx';
import type { StatusNode } from '../canvas/StatusBox.tsx';
import { useShowError } from '../shared/errors.tsx';
import { saveFile } from '../shared/files.ts';
import { IconButton } from '../shared/IconButton.tsx';
import { MenuButton } from '../shared/MenuButton.tsx';
import type { Draft } from './drafts.ts';
import { fileOf } from './Publish.tsx';
import { keysText } from './ShortcutList.tsx';
import { useEditor } from './store.ts';
import { useT } from './strings.ts';
import { type Command, KEYS, useClipboard } from './useCommands.ts';

interface MoreMenuProps {
  draft: Draft;
  commands: Record<Command, () => void>;
  /** Left out while there is no draft to discard. */
  onDiscard?: () => void;
}

export function MoreMenu({ draft, commands, onDiscard }: MoreMenuProps) {
  const t = useT();
  const { message } = App.useApp();
  const showError = useShowError();
  const { getNodes, getEdges } = useReactFlow<StatusNode, ArrowEdge>();
  const drawing = useEditor(({ view }) => view === 'diagram');
  const selected = useEditor(({ selection }) => selection.statuses.length > 0);
  const copied = useClipboard(({ copy }) => copy !== undefined);

  function download() {
    if (!flowSchema.safeParse(draft.flow).success) return void message.warning(t('file.unfinished'));
    const { name, text } = fileOf(draft);
    saveFile(new Blob([text]), name);
  }
  async function exportAs(format: 'svg' | 'png') {
    const { pictures } = await import('./picture/pictures.ts');
    saveFile(await pictures[format](getNodes(), getEdges()), `${draft.flow.key}.${format}`);
  }

  const items: MenuProps['items'] = [
    ...(['cut', 'copy', 'paste', 'duplicate'] as const).map((key) => ({
      key,
      label: t(`tools.${key}`),
      extra: keysText(KEYS[key][0]),
      disabled: !drawing || !(key === 'paste' ? copied : selected),
      onClick: commands[key],
    })),
    { type: 'divider' },
    { key: 'save', label: t('file.save'), onClick: download },
    ...(['svg', 'png'] as const).map((key) => ({
      key,
      label: t(`tools.${key}`),
      disabled: draft.flow.statuses.length === 0,
      onClick: () => exportAs(key).catch(showError),
    })),
    { type: 'divider' },
    { key: 'help', label: t('shortcuts.title'), extra: KEYS.help[0], onClick: commands.help },
    { key: 'discard', label: t('discard.button'), danger: true, disabled: !onDiscard, onClick: onDiscard },
  ];
  return (
    <MenuButton items={items}>
      <IconButton size="middle" label={t('more')} icon={<EllipsisOutlined />} />
    </MenuButton>
  );
}
