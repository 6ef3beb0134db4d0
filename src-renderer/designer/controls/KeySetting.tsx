import { Input } from 'antd';
import { useState } from 'react';
import { LIMITS } from '../../../src-main/core/limits.ts';
import { keySchema } from '../../../src-main/core/names.ts';
import { useT } from '../strings.ts';
import { Setting } from './Setting.tsx';

export function keyFault(key: string, taken: readonly { key: string }[]): 'keyInvalid' | 'keyTaken' | undefined {
  if (!keySchema.safeParse(key).success) return 'keyInvalid';
  return taken.some((other) => other.key === key) ? 'keyTaken' : undefined;
}

interface KeySettingProps {
  value: string;
  /** The elements that it must differ from. */
  taken: readonly { key: string }[];
  help?: string;
  onRename(key: string): void;
}

/** Renames on Enter or on leaving the box, since each half-typed key would otherwise rewrite the whole flow. */
export function KeySetting({ value, taken, help, onRename }: KeySettingProps) {
  const t = useT();
  const [typed, setTyped] = useState<string>();
  const key = typed?.trim() ?? value;
  const fault = key === value ? undefined : keyFault(key, taken);
  function finish() {
    if (fault) return;
    setTyped(undefined);
    if (key !== value) onRename(key);
  }
  return (
    <Setting label={t('setting.key')} help={help ?? t('help.key')}>
      <Input
        aria-label={t('setting.key')}
        className="key-input"
        spellCheck={false}
        maxLength={LIMITS.key}
        status={fault && 'error'}
        value={typed ?? value}
        onChange={({ target }) => setTyped(target.value)}
        onBlur={finish}
        onPressEnter={finish}
        onKeyDown={(event) => event.key === 'Escape' && setTyped(undefined)}
      />
      {fault && (
        <div className="setting-fault" role="alert">
          {t(fault)}
        </div>
      )}
    </Setting>
  );
}
