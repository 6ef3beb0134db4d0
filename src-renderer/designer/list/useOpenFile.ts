import { useMutation } from '@tanstack/react-query';
import { App } from 'antd';
import { useEffect } from 'react';
import { client } from '../../shared/api.ts';
import { navigate } from '../../shared/navigation.ts';
import { useOpenedFiles } from '../../shared/opened-files.ts';
import { useCommon } from '../../shared/strings.ts';
import { loadFlow, saveDraft } from '../drafts.ts';
import { useT } from '../strings.ts';

/** Opens a flow file as the draft of the flow with its key: one that it is given, or one from the file manager. */
export function useOpenFile() {
  const t = useT();
  const common = useCommon();
  const { modal } = App.useApp();
  const opening = useMutation({
    async mutationFn(file: File) {
      const { flow, text } = await client.flows.read({ file });
      const stored = await loadFlow(flow.key);
      const drafted = stored && stored.draft !== stored.published;
      const question = {
        title: t('file.replace', { key: flow.key }),
        content: t('file.replaceHint', { file: file.name }),
      };
      if (
        drafted &&
        !(await modal.confirm({ ...question, okText: t('file.replaceButton'), cancelText: common('cancel') }))
      )
        return;
      if (drafted || text !== stored?.published?.text)
        await saveDraft({ flow, text, base: stored?.published?.base ?? 0 });
      navigate('designer', flow.key);
    },
  });

  const { files } = useOpenedFiles();
  const { mutate } = opening;
  useEffect(() => {
    if (files.length === 0) return;
    useOpenedFiles.setState({ files: [] });
    for (const file of files) mutate(file);
  }, [files, mutate]);
  return opening;
}
