import { Dialog } from '../shared/Dialog.tsx';
import { PeopleImport } from './PeopleImport.tsx';
import { useT } from './strings.ts';
import { TemplateButton } from './TemplateButton.tsx';
import { usePeopleImport } from './usePeopleImport.ts';

export function ImportDialog({ onClose }: { onClose(): void }) {
  const t = useT();
  const state = usePeopleImport(onClose);
  return (
    <Dialog
      atTop
      width={680}
      title={t('import.open')}
      onCancel={onClose}
      onOk={state.confirm}
      okText={t('import.confirm')}
      okButtonProps={{ disabled: !state.changes, loading: state.loading }}
      footer={(buttons) => (
        <div className="lz-import-foot">
          <TemplateButton />
          {buttons}
        </div>
      )}
    >
      <PeopleImport state={state} />
    </Dialog>
  );
}
