import { Form, Input, Select } from 'antd';
import { LIMITS } from '../../../src-main/core/limits.ts';
import { FormDialog } from '../../shared/FormDialog.tsx';
import { navigate } from '../../shared/navigation.ts';
import { keyFault } from '../controls/KeySetting.tsx';
import { optionsOf } from '../controls/plain.tsx';
import { loadFlow, saveDraft } from '../drafts.ts';
import { renameFlow } from '../edits/rename.ts';
import { newFlow } from '../edits/structure.ts';
import { freeKey } from '../edits/values.ts';
import { useT } from '../strings.ts';
import { useNaming } from '../useNaming.ts';
import type { FlowRow } from './useFlowRows.ts';

interface Answers {
  name: string;
  key: string;
  copyOf?: string;
}

export function NewFlow({ rows, onClose }: { rows: FlowRow[]; onClose(): void }) {
  const t = useT();
  const naming = useNaming();
  async function create({ key, copyOf, ...answers }: Answers) {
    const name = answers.name.trim();
    const model = copyOf && (await loadFlow(copyOf))?.draft.flow;
    await saveDraft({ base: 0, flow: model ? { ...renameFlow(model, key), name } : newFlow(key, name, naming) });
    navigate('designer', key);
  }
  async function checkKey(_: unknown, key = '') {
    const fault = keyFault(key, rows);
    if (fault) throw new Error(t(fault));
  }

  return (
    <FormDialog<Answers>
      width={440}
      title={t('list.new')}
      okText={t('list.create')}
      initial={{ key: freeKey('flow', rows) }}
      onSave={create}
      onClose={onClose}
    >
      <Form.Item
        name="name"
        label={t('setting.name')}
        rules={[{ required: true, whitespace: true, message: t('list.nameNeeded') }]}
      >
        <Input maxLength={LIMITS.name} />
      </Form.Item>
      <Form.Item name="key" label={t('setting.key')} extra={t('list.keyHint')} rules={[{ validator: checkKey }]}>
        <Input className="key-input" spellCheck={false} maxLength={LIMITS.key} />
      </Form.Item>
      <Form.Item name="copyOf" label={t('list.copyOf')}>
        <Select allowClear placeholder={t('list.blank')} options={optionsOf(rows)} />
      </Form.Item>
    </FormDialog>
  );
}
