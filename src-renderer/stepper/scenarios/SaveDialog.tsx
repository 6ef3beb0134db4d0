import { useQuery } from '@tanstack/react-query';
import { App, Checkbox, Form, Input } from 'antd';
import { LIMITS } from '../../../src-main/core/limits.ts';
import { expectationOf } from '../../../src-main/core/scenario/record.ts';
import { api } from '../../shared/api.ts';
import { FormDialog } from '../../shared/FormDialog.tsx';
import { useTime } from '../../shared/time.ts';
import type { Subject } from '../sandbox/opening.ts';
import { useStepping } from '../sandbox/store.ts';
import { useT } from '../strings.ts';
import { download, keep, suiteOf } from './keeping.ts';

interface Values {
  name: string;
  download: boolean;
}

export function SaveDialog({ subject, onClose }: { subject: Subject; onClose(): void }) {
  const t = useT();
  const time = useTime();
  const { message } = App.useApp();
  const { flowKey, stage, sandbox } = useStepping();
  const [form] = Form.useForm<Values>();
  const typed = Form.useWatch('name', form)?.trim();
  const kept = useQuery(api.scenarios.list.queryOptions({ input: { key: flowKey } })).data ?? [];
  const replaces = kept.some(({ scenarios }) => scenarios.some(({ name }) => name === typed));
  const steps = sandbox.taken.map(({ step }) => step);
  // Publishing runs a kept scenario on the new version alone, where a walk from one version to another makes no sense.
  const keepable = !steps.some((step) => 'publish' in step);

  async function save(values: Values) {
    const name = values.name.trim();
    const expect = 'expect' in (steps.at(-1) ?? {}) ? undefined : expectationOf(await sandbox.walk.family());
    const clock = time.iso(stage.clock);
    const suite = suiteOf(stage.setup, [{ name, clock, steps: expect ? [...steps, { expect }] : steps }]);
    if (keepable) await keep(flowKey, suite);
    if (values.download) download(flowKey, [suite], stage.setup.flows, subject.text);
    if (keepable) void message.success(t('save.done', { name }));
  }

  return (
    <FormDialog
      width={480}
      title={t('save.button')}
      form={form}
      initial={{ download: !keepable }}
      onSave={save}
      onClose={onClose}
    >
      <p className="lz-soft">{t(keepable ? 'save.hint' : 'save.filesOnly', { count: steps.length })}</p>
      <Form.Item
        name="name"
        label={t('save.name')}
        extra={keepable && replaces && t('save.replaces')}
        rules={[{ required: true, whitespace: true }]}
      >
        <Input maxLength={LIMITS.name} />
      </Form.Item>
      <Form.Item name="download" valuePropName="checked" extra={t('save.downloadHint')}>
        <Checkbox disabled={!keepable}>{t('save.download')}</Checkbox>
      </Form.Item>
    </FormDialog>
  );
}
