import { DownloadOutlined } from '@ant-design/icons';
import { useMutation } from '@tanstack/react-query';
import { Button } from 'antd';
import type { Language } from '../../src-main/core/words.ts';
import { useShowError } from './errors.tsx';
import { saveFile } from './files.ts';
import { MenuButton } from './MenuButton.tsx';
import { useLanguage } from './preferences.ts';
import { useCommon } from './strings.ts';

const FORMATS = [
  ['xlsx', 'Excel (.xlsx)'],
  ['csv', 'CSV'],
] as const;
type Format = (typeof FORMATS)[number][0];

interface ExportButtonProps {
  /** The file's name, less its extension. Without it, the one that the engine gives. */
  name?: string;
  sheet(wanted: { format: Format; language: Language }): Promise<File>;
}

export function ExportButton({ name, sheet }: ExportButtonProps) {
  const common = useCommon();
  const language = useLanguage();
  const save = useMutation({
    mutationFn: (format: Format) => sheet({ format, language }),
    onSuccess: (file, format) => saveFile(file, name ? `${name}.${format}` : file.name),
    onError: useShowError(),
  });
  return (
    <MenuButton items={FORMATS.map(([key, label]) => ({ key, label, onClick: () => save.mutate(key) }))}>
      <Button icon={<DownloadOutlined aria-hidden />} loading={save.isPending}>
        {common('export')}
      </Button>
    </MenuButton>
  );
}
