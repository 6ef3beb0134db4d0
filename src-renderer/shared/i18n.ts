import { createInstance } from 'i18next';
import { useCallback } from 'react';
import { useTranslation } from 'react-i18next';
import { languageOf, usePreferences } from './preferences.ts';

interface Strings {
  [key: string]: string | Strings;
}

/** The same keys as the Chinese, and `KEY_one` wherever English has a singular. */
export type Translation<Source> = {
  [Key in keyof Source]: Source[Key] extends string ? string : Translation<Source[Key]>;
} & { [singular: `${string}_one`]: string };

export type KeyOf<Source> = {
  [Key in keyof Source & (string | number)]: Source[Key] extends string ? `${Key}` : `${Key}.${KeyOf<Source[Key]>}`;
}[keyof Source & (string | number)];

export type Translate<Source> = (key: KeyOf<Source>, values?: Record<string, string | number | undefined>) => string;

export const i18n = createInstance();
void i18n.init({
  lng: languageOf(usePreferences.getState()),
  resources: {},
  initAsync: false,
  interpolation: { escapeValue: false },
});
usePreferences.subscribe((preferences) => void i18n.changeLanguage(languageOf(preferences)));

/** Registers a folder's strings as it loads, and returns the hook that reads them. */
export function defineStrings<Source extends Strings>(
  namespace: string,
  { zh, en }: { zh: Source; en: NoInfer<Translation<Source>> },
): () => Translate<Source> {
  i18n.addResourceBundle('zh', namespace, zh);
  i18n.addResourceBundle('en', namespace, en);
  return function useT() {
    const { t } = useTranslation(namespace, { i18n });
    return useCallback<Translate<Source>>((key: string, values) => t(key, { ...values }), [t]);
  };
}
