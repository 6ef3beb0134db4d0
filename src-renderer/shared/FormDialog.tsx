import { useMutation } from '@tanstack/react-query';
import { Button, Form, type FormInstance } from 'antd';
import { type ReactNode, useId } from 'react';
import { Dialog } from './Dialog.tsx';
import { ErrorAlert } from './errors.tsx';
import { useCommon } from './strings.ts';
import './records.css';

interface FormDialogProps<Values> {
  title: ReactNode;
  initial: Partial<Values>;
  form?: FormInstance<Values>;
  width?: number;
  atTop?: boolean;
  okText?: string;
  /** The dialog closes when this succeeds. A failure is shown in it, with everything typed kept. */
  onSave(values: Values): Promise<unknown>;
  onClose(): void;
  children: ReactNode;
}

export function FormDialog<Values>({ title, initial, form, width, okText, ...props }: FormDialogProps<Values>) {
  const { atTop, onSave, onClose, children } = props;
  const common = useCommon();
  const name = useId();
  const save = useMutation({ mutationFn: (values: Values) => onSave(values), onSuccess: onClose });
  return (
    <Dialog
      title={title}
      width={width}
      atTop={atTop}
      onCancel={onClose}
      footer={
        <div className="lz-stack" style={{ textAlign: 'start' }}>
          <ErrorAlert error={save.error} />
          <div className="lz-row" style={{ justifyContent: 'end' }}>
            <Button onClick={onClose}>{common('cancel')}</Button>
            <Button type="primary" htmlType="submit" form={name} loading={save.isPending}>
              {okText ?? common('save')}
            </Button>
          </div>
        </div>
      }
    >
      <Form name={name} form={form} layout="vertical" initialValues={initial} onFinish={save.mutate} scrollToFirstError>
        {children}
      </Form>
    </Dialog>
  );
}
