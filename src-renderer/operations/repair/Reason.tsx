import { Form, Input } from 'antd';
import { useId } from 'react';
import { LIMITS } from '../../../src-main/core/limits.ts';
import { useT } from '../strings.ts';

interface ReasonProps {
  value: string;
  onChange(reason: string): void;
  onEnter(): void;
}

export function Reason({ value, onChange, onEnter }: ReasonProps) {
  const t = useT();
  const id = useId();
  return (
    <Form.Item label={t('repair.reason')} htmlFor={id} required>
      <Input
        id={id}
        value={value}
        maxLength={LIMITS.opinion}
        placeholder={t('repair.reasonHint')}
        onChange={({ target }) => onChange(target.value)}
        onPressEnter={({ nativeEvent }) => nativeEvent.isComposing || onEnter()}
      />
    </Form.Item>
  );
}
