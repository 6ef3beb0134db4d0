import { Form, Input } from 'antd';
import { keySchema } from '../../../src-main/core/names.ts';
import { useT } from '../strings.ts';

/** The name of an endpoint or a webhook, which is `fixed` once it is saved. */
export function TargetName({ fixed, others }: { fixed: boolean; others: { name: string }[] }) {
  const t = useT();
  async function validator(_: unknown, name: string) {
    if (fixed) return;
    if (!keySchema.safeParse(name).success) throw new Error(t('extensions.badName'));
    if (others.some((one) => one.name === name)) throw new Error(t('extensions.taken'));
  }
  return (
    <Form.Item name="name" label={t('extensions.name')} required rules={[{ validator }]}>
      <Input disabled={fixed} />
    </Form.Item>
  );
}
