import { Input, Segmented, Select } from 'antd';
import { LIMITS } from '../../../src-main/core/limits.ts';
import { URGENCIES, type Urgency } from '../../../src-main/core/names.ts';
import { useCommon } from '../../shared/strings.ts';
import { SECRECY_LEVELS } from '../../shared/tags.tsx';
import { useT } from '../strings.ts';
import { Labelled } from './Labelled.tsx';

export interface Heading {
  title: string;
  urgency: Urgency;
  secrecy: number;
}

interface HeadingInputsProps {
  value: Heading;
  onChange(value: Heading): void;
  /** The lowest and highest secrecy that may be chosen. */
  secrecies: [number, number];
  onEnter?(): void;
}

export function HeadingInputs({ value, onChange, secrecies: [lowest, highest], onEnter }: HeadingInputsProps) {
  const t = useT();
  const common = useCommon();
  return (
    <>
      <Labelled label={t('heading.title')} required>
        <Input
          aria-label={t('heading.title')}
          aria-required
          count={{ max: LIMITS.title, show: value.title.length > LIMITS.title * 0.9 }}
          value={value.title}
          onChange={({ target }) => onChange({ ...value, title: target.value })}
          onPressEnter={({ nativeEvent }) => nativeEvent.isComposing || onEnter?.()}
        />
      </Labelled>
      <div className="form-grid">
        <Labelled label={t('heading.urgency')}>
          <Segmented
            block
            aria-label={t('heading.urgency')}
            options={URGENCIES.map((urgency) => ({ value: urgency, label: common(`urgency.${urgency}`) }))}
            value={value.urgency}
            onChange={(urgency) => onChange({ ...value, urgency })}
          />
        </Labelled>
        <Labelled label={t('heading.secrecy')}>
          <Select
            className="lz-picker"
            aria-label={t('heading.secrecy')}
            options={SECRECY_LEVELS.map((level) => ({
              value: level,
              label: common(`secrecy.${level}`),
              disabled: level < lowest || level > highest,
            }))}
            value={value.secrecy}
            onChange={(secrecy) => onChange({ ...value, secrecy })}
          />
        </Labelled>
      </div>
    </>
  );
}
