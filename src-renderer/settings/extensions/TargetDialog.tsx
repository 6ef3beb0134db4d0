import { Form, Input, InputNumber } from 'antd';
import type { ReactNode } from 'react';
import { api } from '../../shared/api.ts';
import { FormDialog } from '../../shared/FormDialog.tsx';
import { FormLines } from '../../shared/FormLines.tsx';
import { refetching } from '../../shared/refetching.ts';
import { useT } from '../strings.ts';

interface Target {
  url: string;
  headers: Record<string, string>;
  timeLimit: number;
}

export const BLANK_TARGET: Target = { url: '', headers: {}, timeLimit: 30 };

interface TargetDialogProps<Value> {
  title: string;
  value: Value;
  onSave(value: Value): Promise<unknown>;
  onClose(): void;
  /** The inputs for the rest of the value, above and below the address. */
  above?: ReactNode;
  below?: ReactNode;
}

/** Edits something that the engine posts to: an endpoint, or the text gateway. */
export function TargetDialog<Value extends Target>({ title, value, above, below, ...props }: TargetDialogProps<Value>) {
  const t = useT();
  const required = { required: true };
  type Values = Omit<Target, 'headers'> & { headers: { name: string; value?: string }[] };

  function save(values: Values) {
    const headers = Object.fromEntries(values.headers.map((header) => [header.name.trim(), header.value ?? '']));
    return refetching(api.extensions.key(), props.onSave({ ...value, ...values, url: values.url.trim(), headers }));
  }

  return (
    <FormDialog<Values>
      title={title}
      width={680}
      initial={{ ...value, headers: Object.keys(value.headers).map((name) => ({ name })) }}
      onSave={save}
      onClose={props.onClose}
    >
      {above}
      <div className="lz-target-address">
        <Form.Item
          name="url"
          label={t('extensions.url')}
          rules={[{ required: true, pattern: /^\s*https?:\/\/\S+\s*$/i, message: t('extensions.badUrl') }]}
        >
          <Input inputMode="url" placeholder="https://" />
        </Form.Item>
        <Form.Item name="timeLimit" label={t('extensions.timeLimit')} rules={[required]}>
          <InputNumber className="lz-picker" min={1} max={300} controls={false} suffix={t('extensions.second')} />
        </Form.Item>
      </div>
      {below}
      <FormLines
        name="headers"
        title={t('extensions.headers')}
        hint={t('extensions.headersHint')}
        addLabel={t('extensions.addHeader')}
        removeLabel={(number) => t('extensions.removeHeader', { number })}
        blank={{}}
      >
        {(index) => (
          <>
            <Form.Item name={[index, 'name']} rules={[required]} className="lz-form-narrow">
              <Input aria-label={t('extensions.headerName')} placeholder="Authorization" />
            </Form.Item>
            <Form.Item name={[index, 'value']}>
              <Input
                type="password"
                autoComplete="off"
                aria-label={t('extensions.headerValue')}
                placeholder="••••••••"
              />
            </Form.Item>
          </>
        )}
      </FormLines>
    </FormDialog>
  );
}
