import { useMutation } from '@tanstack/react-query';
import { App } from 'antd';
import type { Attachment } from '../../../src-main/core/instance.ts';
import { useConfirm } from '../../shared/confirm.ts';
import { useShowError } from '../../shared/errors.tsx';
import { copyToDisk } from '../../shared/transfer.ts';
import { desktop } from '../../transport.ts';
import { useT } from '../strings.ts';
import type { Draft, OpenCopy } from '../useDraft.ts';
import { useAttach } from './useAttach.ts';
import { useFileClient } from './useFileClient.ts';

async function hashOf(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  return new Uint8Array(await crypto.subtle.digest('SHA-256', bytes)).toHex();
}

/** Opens a copy of a file in Word or WPS. The document cannot be sent until that is saved back or given up. */
export function useOfficeEditing(instance: string, draft: Draft) {
  const t = useT();
  const { remoteOf, inEngine } = useFileClient();
  const attach = useAttach(draft);
  const confirm = useConfirm();
  const { message } = App.useApp();
  const onError = useShowError();

  async function close(copy: OpenCopy) {
    draft.setOpenCopies((all) => all.filter((one) => one !== copy));
    await desktop?.dropCopy(copy.id);
  }

  async function changedBytes({ id, file }: OpenCopy) {
    const bytes = await desktop?.readCopy(id);
    return bytes && (await hashOf(bytes)) !== file.content ? bytes : undefined;
  }

  const open = useMutation({
    async mutationFn(file: Attachment) {
      const id = desktop && (await copyToDisk(desktop, remoteOf(instance, file), true, () => {}));
      if (id) draft.setOpenCopies((all) => [...all, { id, file }]);
    },
    onError,
  });

  const saveBack = useMutation({
    async mutationFn({ copy, name }: { copy: OpenCopy; name: string }) {
      const bytes = await changedBytes(copy);
      if (!bytes) return void message.info(t('files.office.unchanged'));
      if (await attach([{ file: new File([bytes], name), replaces: copy.file.id }])) await close(copy);
    },
    onError,
  });

  async function giveUp(copy: OpenCopy) {
    if (!(await changedBytes(copy).catch(() => undefined))) return close(copy);
    confirm({ title: t('files.office.discard', { name: copy.file.name }), okText: t('files.office.giveUp') }, () =>
      close(copy),
    );
  }

  return { isPossible: inEngine && desktop !== undefined, open, saveBack, giveUp };
}
