import { Form, Input } from 'antd';
import { client } from '../shared/api.ts';
import { FormDialog } from '../shared/FormDialog.tsx';
import type { Entry } from './entry.tsx';
import { useT } from './strings.ts';

export function EditCommand({ entry: { id, command }, onClose }: { entry: Entry; onClose(): void }) {
  const t = useT();
  async function validator(_: unknown, text: string) {
    try {
      JSON.parse(text);
    } catch (error) {
      throw new Error(t('edit.notJson', { cause: (error as SyntaxError).message }));
    }
  }
  return (
    <FormDialog<{ text: string }>
      title={t('edit.title')}
      width={640}
      okText={t('edit.ok')}
      initial={{ text: JSON.stringify(command, null, 2) }}
      onSave={({ text }) => client.queues.edit({ id, command: JSON.parse(text) })}
      onClose={onClose}
    >
      <Form.Item name="text" label={t('entry.content')} extra={t('edit.hint')} rules={[{ validator }]}>
        <Input.TextArea className="lz-mono" rows={14} spellCheck={false} />
      </Form.Item>
    </FormDialog>
  );
}
