import type { Translation } from '../../../shared/i18n.ts';
import type { zh } from './zh.ts';

export const en: Translation<typeof zh> = {
  title: 'Engines',
  host: 'Computer',
  pid: 'Process',
  startedAt: 'Started',
  seenAt: 'Last heard',
  waiting: 'Waiting',
  decided: 'Decided',
  self: 'This one',
};
