import { useMutation, useQuery } from '@tanstack/react-query';
import { Radio } from 'antd';
import { useState } from 'react';
import { readCheckedFlows, writeFlow } from '../../../src-main/core/flow/file.ts';
import { nameOf } from '../../../src-main/core/flow/schema.ts';
import { api, client } from '../../shared/api.ts';
import { ErrorAlert } from '../../shared/errors.tsx';
import { FormDialog } from '../../shared/FormDialog.tsx';
import { OpenFileButton } from '../OpenFileButton.tsx';
import { useStepping } from '../sandbox/store.ts';
import { useT } from '../strings.ts';

const FILE = '';

/** Publishes, in the sandbox alone, a draft or a file as the next version of its flow. */
export function PublishDialog({ onClose }: { onClose(): void }) {
  const t = useT();
  const { stage, sandbox, script, play, take } = useStepping();
  const { flow: known } = sandbox.workspace.world();
  const drafts = useQuery(api.drafts.list.queryOptions()).data?.filter(({ key }) => known(key)) ?? [];
  const [picked, setPicked] = useState<string>();
  const file = useMutation({
    mutationFn: (one: File) => client.flows.read({ file: one }),
    onSuccess: () => setPicked(FILE),
  });
  const options = [
    ...drafts.map(({ key, name }) => ({ value: key, label: t('publish.draft', { name }) })),
    ...(file.data ? [{ value: FILE, label: `${nameOf(file.data.flow)} · ${file.variables.name}` }] : []),
  ];
  const chosen = picked ?? options[0]?.value;

  async function publish() {
    const source = chosen === FILE || chosen === undefined ? file.data : await client.drafts.get({ key: chosen });
    if (!source) throw new Error(t('publish.none'));
    const { laterFlows } = stage.setup;
    const name = `${source.flow.key}-${Object.keys(laterFlows).length + 2}.flow.yaml`;
    const [flow = source.flow] = readCheckedFlows([{ name, text: writeFlow(source.flow) }], (key) => known(key)?.file, {
      runnable: true,
    });
    await play(
      { ...stage, setup: { ...stage.setup, laterFlows: { ...laterFlows, [name]: flow } } },
      script,
      sandbox.taken.length,
    );
    await take({ publish: name });
  }

  return (
    <FormDialog
      width={480}
      title={t('tools.publish')}
      okText={t('publish.button')}
      initial={{}}
      onSave={publish}
      onClose={onClose}
    >
      <div className="lz-stack">
        <span className="lz-soft">{t('publish.hint')}</span>
        <Radio.Group
          vertical
          aria-label={t('setup.version')}
          options={options}
          value={chosen}
          onChange={({ target }) => setPicked(target.value)}
        />
        <OpenFileButton
          style={{ alignSelf: 'start' }}
          accept=".yaml,.yml"
          loading={file.isPending}
          onFile={file.mutate}
        >
          {t('publish.file')}
        </OpenFileButton>
        <ErrorAlert error={file.error} />
      </div>
    </FormDialog>
  );
}
