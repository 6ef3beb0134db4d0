import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { Language } from '../../src-main/core/words.ts';

export interface Preferences {
  language: Language | 'system';
  theme: Desktop.Theme;
}

export const usePreferences = create<Preferences>()(
  persist((): Preferences => ({ language: 'system', theme: 'system' }), { name: 'liuzhuan.preferences' }),
);

function watchMedia(query: string) {
  const media = matchMedia(query);
  const useMatches = create(() => media.matches);
  media.addEventListener('change', ({ matches }) => useMatches.setState(matches, true));
  return useMatches;
}

const useSystemDark = watchMedia('(prefers-color-scheme: dark)');
export const useReducedMotion = watchMedia('(prefers-reduced-motion: reduce)');

export function languageOf({ language }: Preferences): Language {
  if (language !== 'system') return language;
  return navigator.language.startsWith('zh') ? 'zh' : 'en';
}

export const useLanguage = (): Language => usePreferences(languageOf);

export function useColorMode(): 'light' | 'dark' {
  const theme = usePreferences((preferences) => preferences.theme);
  const systemDark = useSystemDark();
  if (theme !== 'system') return theme;
  return systemDark ? 'dark' : 'light';
}
