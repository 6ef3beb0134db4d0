import { Button, Input } from 'antd';
import { LIMITS } from '../../../src-main/core/limits.ts';
import { useT } from '../strings.ts';
import { Labelled } from './Labelled.tsx';

interface OpinionProps {
  value: string;
  onChange(value: string): void;
  required?: boolean;
  /** Offers the usual phrases (常用意见). */
  phrases?: boolean;
}

export function Opinion({ value, onChange, required, phrases }: OpinionProps) {
  const t = useT();
  const usual = t('opinion.phrases')
    .split('|')
    .map((phrase) => (
      <Button key={phrase} size="small" type="link" onClick={() => onChange(`${value.trimEnd()} ${phrase}`.trim())}>
        {phrase.slice(0, -1)}
      </Button>
    ));
  return (
    <Labelled
      label={t(required ? 'opinion.label' : 'opinion.optional')}
      required={required}
      extra={phrases && <span>{usual}</span>}
    >
      <Input.TextArea
        aria-label={t('opinion.label')}
        aria-required={required}
        autoSize={{ minRows: 2, maxRows: 8 }}
        count={{ max: LIMITS.opinion, show: value.length > LIMITS.opinion * 0.9 }}
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
    </Labelled>
  );
}
