import { DeleteOutlined, PlusOutlined, SwapOutlined } from '@ant-design/icons';
import { useMutation, useQuery } from '@tanstack/react-query';
import { App, Button } from 'antd';
import { api, client, queryClient } from '../shared/api.ts';
import { useConfirm } from '../shared/confirm.ts';
import { useShowError } from '../shared/errors.tsx';
import { chooseFiles } from '../shared/files.ts';
import { useCommon } from '../shared/strings.ts';
import { useT } from './strings.ts';

const refresh = () =>
  Promise.all([api.zones.key(), api.templates.key()].map((queryKey) => queryClient.invalidateQueries({ queryKey })));

/** Asks for a Word file and keeps it: as `name` if given, or else under its own. */
function useSaveTemplate(name?: string) {
  const t = useT();
  const confirm = useConfirm();
  const { message } = App.useApp();
  async function keep(file: File) {
    const saved = await client.templates.save({ file, name });
    await refresh();
    void message.success(t('templates.saved', saved));
  }
  return useMutation({
    async mutationFn() {
      const [file] = await chooseFiles({ accept: '.docx' });
      if (!file) return;
      const isTaken = (await client.templates.list()).some((one) => one.name.toLowerCase() === file.name.toLowerCase());
      if (name || !isTaken) return keep(file);
      confirm({ title: t('templates.overwrite', { name: file.name }), okText: t('templates.replace') }, () =>
        keep(file),
      );
    },
    onError: useShowError(),
  });
}

export function AddTemplate() {
  const t = useT();
  const save = useSaveTemplate();
  return (
    <Button type="primary" icon={<PlusOutlined aria-hidden />} onClick={() => save.mutate()}>
      {t('templates.add')}
    </Button>
  );
}

function useUsage(name: string): string | undefined {
  const t = useT();
  const common = useCommon();
  const flows = useQuery(api.templates.list.queryOptions()).data?.find((one) => one.name === name)?.usedBy;
  return (
    flows && (flows.length ? t('templates.usedBy', { flows: flows.join(common('separator')) }) : t('templates.unused'))
  );
}

export const TemplateUse = ({ name }: { name: string }) => <div className="lz-soft">{useUsage(name)}</div>;

export function TemplateActions({ name, onGone }: { name: string; onGone(): void }) {
  const t = useT();
  const common = useCommon();
  const confirm = useConfirm();
  const save = useSaveTemplate(name);
  const content = useUsage(name);
  const remove = () => client.templates.remove({ name }).then(onGone).then(refresh);
  return (
    <>
      <Button icon={<SwapOutlined aria-hidden />} onClick={() => save.mutate()}>
        {t('templates.replace')}
      </Button>
      <Button
        danger
        icon={<DeleteOutlined />}
        aria-label={`${common('remove')} ${name}`}
        onClick={() => confirm({ title: t('templates.remove', { name }), content }, remove)}
      />
    </>
  );
}
