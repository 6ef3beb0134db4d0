import type { Translation } from '../../shared/i18n.ts';
import type { zh } from './zh.ts';

export const en: Translation<typeof zh> = {
  title: 'File zones',
  details: 'Details',
  choose: 'Choose a file to preview it',
  empty: '{{zone}}: no files yet',
  emptyFolder: 'Empty folder',
  save: 'Save a copy',
  instance: 'Open the instance',
  zone: { working: 'Working', backup: 'Backup', archive: 'Archive', mail: 'Mail', templates: 'Templates' },
  about: {
    working: 'The current attachments of documents under way.',
    backup: 'A snapshot of the attachments at every step, kept until they are safe in the archive.',
    archive: 'The final attachments of completed documents. On disk each has a GUID; its real name is in the database.',
    mail: 'Attachments as they stood when circulated or distributed, one copy for all their readers.',
    templates: 'Word templates are kept here.',
  },
  layout: {
    working: 'company / department / month / instance / file',
    backup: 'company / department / month / instance / step / file',
    archive: 'company / department / month / instance / GUID',
    mail: 'company / month / instance / kind of mail / file',
    templates: 'template',
  },
  preview: {
    none: 'This kind of file has no preview. Save a copy to open it.',
    large: 'This file is too large to preview. Save a copy to open it.',
    damaged: 'This cannot be shown. The file may not be an image.',
  },
};
