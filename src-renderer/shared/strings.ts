import { defineStrings } from './i18n.ts';
import { en } from './locales/en.ts';
import { zh } from './locales/zh.ts';

/** The words that every screen uses. */
export const useCommon = defineStrings('shared', { zh, en });
