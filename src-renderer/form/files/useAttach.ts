import { App } from 'antd';
import { useErrorText } from '../../shared/errors.tsx';
import { newId } from '../../shared/ids.ts';
import type { NewFile } from '../edits.ts';
import { useT } from '../strings.ts';
import type { Draft, Upload } from '../useDraft.ts';
import { withFile } from './changes.ts';
import { useFileClient } from './useFileClient.ts';

export interface Arrival extends Pick<NewFile, 'kind' | 'replaces'> {
  file: File;
}

/** Uploads files and adds them to the draft, one by one so that they keep their order. True if all arrived. */
export function useAttach({ setEdits, setUploading }: Draft): (arrivals: Arrival[]) => Promise<boolean> {
  const t = useT();
  const errorText = useErrorText();
  const files = useFileClient();
  const { notification } = App.useApp();

  async function upload({ file, ...place }: Arrival, { id, cancel }: Upload): Promise<boolean> {
    const { name } = file;
    const show = (fraction: number) => {
      const percent = Math.floor(fraction * 100);
      const isBehind = (one: Upload) => one.id === id && one.percent !== percent;
      setUploading((all) => (all.some(isBehind) ? all.map((one) => (isBehind(one) ? { ...one, percent } : one)) : all));
    };
    try {
      const stored = await files.upload(file, show, cancel.signal);
      setEdits((edits) => withFile(edits, { name, ...stored, ...place }));
      return true;
    } catch (error) {
      if (!cancel.signal.aborted) {
        notification.error({ title: t('files.failed', { name, cause: errorText(error) }), duration: 8 });
      }
      return false;
    } finally {
      setUploading((all) => all.filter((one) => one.id !== id));
    }
  }

  return async (arrivals) => {
    const waiting = arrivals.map((arrival) => {
      const entry: Upload = {
        id: newId(),
        name: arrival.file.name,
        percent: 0,
        cancel: new AbortController(),
      };
      return { arrival, entry };
    });
    setUploading((all) => [...all, ...waiting.map(({ entry }) => entry)]);
    let whole = true;
    for (const { arrival, entry } of waiting) whole = (await upload(arrival, entry)) && whole;
    return whole;
  };
}
