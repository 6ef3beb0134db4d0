import { App } from 'antd';
import type { Attachment } from '../../src-main/core/instance.ts';
import { client } from '../shared/api.ts';
import { useErrorText } from '../shared/errors.tsx';
import { useT } from './strings.ts';
import type { Draft } from './useDraft.ts';

/**
 * Uploads files and adds them to the draft, one by one so that they keep their order. A file takes the place of one
 * of the same name among `replaceable`.
 */
export function useAttach({ setEdits, setUploading }: Draft, replaceable: readonly Attachment[]) {
  const t = useT();
  const errorText = useErrorText();
  const { notification } = App.useApp();

  async function upload(file: File) {
    const { name } = file;
    const { content, size } = await client.files.upload({ file });
    const replaces = replaceable.find((attachment) => attachment.name === name)?.id;
    setEdits((edits) => ({
      ...edits,
      added: [...edits.added.filter((added) => added.name !== name), { name, content, size, replaces }],
      removed: edits.removed.filter((id) => id !== replaces),
    }));
  }

  return async (files: File[]) => {
    setUploading((waiting) => [...waiting, ...files]);
    for (const file of files) {
      await upload(file).catch((error) =>
        notification.error({ title: t('files.failed', { name: file.name, cause: errorText(error) }), duration: 8 }),
      );
      setUploading((waiting) => waiting.filter((other) => other !== file));
    }
  };
}
