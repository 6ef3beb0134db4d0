import { Modal } from 'antd';
import { useCommon } from '../shared/strings.ts';
import { PeopleImport, TemplateButton, usePeopleImport } from './PeopleImport.tsx';
import { useT } from './strings.ts';

export function ImportDialog({ onClose }: { onClose(): void }) {
  const t = useT();
  const common = useCommon();
  const state = usePeopleImport(onClose);
  return (
    <Modal
      open
      centered
      width={680}
      title={t('import.open')}
      onCancel={onClose}
      onOk={state.confirm}
      okText={t('import.confirm')}
      cancelText={common('cancel')}
      okButtonProps={{ disabled: !state.changes, loading: state.loading }}
      footer={(buttons) => (
        <div className="lz-import-foot">
          <TemplateButton />
          {buttons}
        </div>
      )}
    >
      <PeopleImport state={state} />
    </Modal>
  );
}
