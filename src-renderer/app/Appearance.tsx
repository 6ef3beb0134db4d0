import { GlobalOutlined, MoonOutlined, SunOutlined } from '@ant-design/icons';
import type { ReactNode } from 'react';
import { MenuButton } from '../shared/MenuButton.tsx';
import { type Preferences, useColorMode, useLanguage, usePreferences } from '../shared/preferences.ts';
import { useT } from './strings.ts';

const LANGUAGE_NAMES = { zh: '中文', en: 'English' };

interface ChoiceProps<Name extends keyof Preferences> {
  name: Name;
  options: Record<Preferences[Name], string>;
  children: ReactNode;
}

function Choice<Name extends keyof Preferences>({ name, options, children }: ChoiceProps<Name>) {
  const t = useT();
  const chosen = usePreferences((preferences) => preferences[name]);
  const items = Object.entries<string>(options).map(([key, label]) => ({
    key,
    label,
    onClick: () => usePreferences.setState({ [name]: key }),
  }));
  return (
    <MenuButton items={items} selectedKeys={[chosen]} placement="top">
      <button type="button">
        <span className="lz-unseen">{t(`appearance.${name}`)}</span>
        {children}
      </button>
    </MenuButton>
  );
}

export function Appearance() {
  const t = useT();
  const language = useLanguage();
  const mode = useColorMode();
  const system = t('appearance.system');
  return (
    <div className="lz-appearance">
      <Choice name="language" options={{ system, ...LANGUAGE_NAMES }}>
        <GlobalOutlined /> <span className="lz-nav-text">{LANGUAGE_NAMES[language]}</span>
      </Choice>
      <Choice name="theme" options={{ system, light: t('appearance.light'), dark: t('appearance.dark') }}>
        {mode === 'dark' ? <MoonOutlined /> : <SunOutlined />}{' '}
        <span className="lz-nav-text">{t(`appearance.${mode}`)}</span>
      </Choice>
    </div>
  );
}
