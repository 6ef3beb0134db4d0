import holidayData from 'chinese-days/dist/chinese-days.json' with { type: 'json' };
import type { Language } from '../../../src-main/core/words.ts';

/** A calendar stores the national holidays by their Chinese names. Their source has `ENGLISH,CHINESE,DAYS`. */
const NAMES = [...new Set(Object.values(holidayData.holidays))].map((names) => {
  const [en, zh] = names.split(',');
  return { en, zh };
});

/** A name that an admin made up is the same in both languages. */
export const holidayIn = (language: Language, name: string | undefined): string | undefined =>
  NAMES.find(({ en, zh }) => name === zh || name === en)?.[language] ?? name;
