import { InfoCircleOutlined } from '@ant-design/icons';
import { Tooltip } from 'antd';
import { type ReactNode, useId } from 'react';
import { patched } from '../edits/values.ts';
import { zh } from '../locales/zh.ts';
import { useT } from '../strings.ts';

export type SettingName = keyof typeof zh.setting;
export const isSettingName = (name: string): name is SettingName => Object.hasOwn(zh.setting, name);
const hasHelp = (name: string): name is keyof typeof zh.help => Object.hasOwn(zh.help, name);

/** What every control takes. Undefined is a setting that the file leaves out. */
export interface Bound<Value> {
  label: string;
  help?: string;
  value: Value | undefined;
  onChange(value: Value | undefined): void;
}

export type Bind<Owner> = <Key extends keyof Owner>(
  key: Key,
  ...words: Key extends SettingName ? [name?: SettingName] : [name: SettingName]
) => Bound<NonNullable<Owner[Key]>>;

/** Binds controls to an object's settings. Each is labelled by its key, unless another name is given. */
export function useBind<Owner extends object>(owner: Owner, onChange: (owner: Owner) => void): Bind<Owner> {
  const t = useT();
  return (key, ...[name = key as SettingName]) => ({
    label: t(`setting.${name}`),
    help: hasHelp(name) ? t(`help.${name}`) : undefined,
    value: owner[key] ?? undefined,
    onChange: (value) => onChange(patched(owner, { [key]: value } as Partial<Owner>)),
  });
}

export function Help({ text }: { text?: string }) {
  if (!text) return null;
  return (
    <Tooltip title={text} trigger={['hover', 'focus']}>
      <InfoCircleOutlined className="setting-help" tabIndex={0} aria-label={text} />
    </Tooltip>
  );
}

interface SettingProps {
  label: string;
  help?: string;
  /** It holds several controls, which the label then names as a group. */
  group?: boolean;
  children: ReactNode;
}

export function Setting({ label, help, group, children }: SettingProps) {
  return (
    <fieldset className="setting" aria-label={group ? label : undefined} role={group ? undefined : 'presentation'}>
      <div className="setting-label">
        {label}
        <Help text={help} />
      </div>
      {children}
    </fieldset>
  );
}

export function Section({ title, children }: { title: string; children: ReactNode }) {
  const heading = useId();
  return (
    <section className="settings" aria-labelledby={heading}>
      <h3 id={heading}>{title}</h3>
      {children}
    </section>
  );
}
