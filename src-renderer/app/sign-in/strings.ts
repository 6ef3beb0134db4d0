import { defineStrings } from '../../shared/i18n.ts';
import { en } from './locales/en.ts';
import { zh } from './locales/zh.ts';

export const useT = defineStrings('signIn', { zh, en });
