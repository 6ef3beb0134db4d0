import { Form, Input } from 'antd';
import { useId } from 'react';
import { LIMITS } from '../../../src-main/core/limits.ts';
import { ErrorAlert } from '../../shared/errors.tsx';
import { useT } from '../strings.ts';

interface ReasonProps {
  /** Where it will be kept. */
  hint: string;
  error: unknown;
  value: string;
  onChange(reason: string): void;
  onEnter(): void;
}

export function Reason({ hint, error, value, onChange, onEnter }: ReasonProps) {
  const t = useT();
  const id = useId();
  return (
    <div className="ops-reason">
      <Form.Item label={t('repair.reason')} htmlFor={id} required>
        <Input
          id={id}
          value={value}
          maxLength={LIMITS.opinion}
          placeholder={hint}
          onChange={({ target }) => onChange(target.value)}
          onPressEnter={({ nativeEvent }) => nativeEvent.isComposing || onEnter()}
        />
      </Form.Item>
      <ErrorAlert error={error} />
    </div>
  );
}
