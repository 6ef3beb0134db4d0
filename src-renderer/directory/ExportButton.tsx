import { ExportOutlined } from '@ant-design/icons';
import { useMutation } from '@tanstack/react-query';
import { Button } from 'antd';
import { client } from '../shared/api.ts';
import { useShowError } from '../shared/errors.tsx';
import { saveFile } from '../shared/files.ts';
import { MenuButton } from '../shared/MenuButton.tsx';
import { useLanguage } from '../shared/preferences.ts';
import { useT } from './strings.ts';

const FORMATS = [
  ['xlsx', 'Excel (.xlsx)'],
  ['csv', 'CSV'],
] as const;

export function ExportButton() {
  const t = useT();
  const language = useLanguage();
  const save = useMutation({
    mutationFn: (format: (typeof FORMATS)[number][0]) => client.directory.export({ format, language }),
    onSuccess: (file) => saveFile(file, file.name),
    onError: useShowError(),
  });
  const items = FORMATS.map(([key, label]) => ({ key, label, onClick: () => save.mutate(key) }));
  return (
    <MenuButton items={items}>
      <Button icon={<ExportOutlined aria-hidden />} loading={save.isPending}>
        {t('import.export')}
      </Button>
    </MenuButton>
  );
}
