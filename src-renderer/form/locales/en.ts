import type { Translation } from '../../shared/i18n.ts';
import type { zh } from './zh.ts';

export const en: Translation<typeof zh> = {
  unfilled: 'Not filled in',
  choose: 'Choose',
  computed: 'worked out',
  table: {
    number: 'No.',
    cell: '{{column}}, row {{row}}',
    add: 'Add a row',
    remove: 'Remove row {{row}}',
    actions: 'Actions',
    empty: 'No rows yet',
  },
  files: {
    title: 'Attachments',
    add: 'Attach files',
    drop: 'or drop them on this page',
    dropping: 'Drop to attach',
    none: 'No attachments',
    download: 'Download {{name}}',
    remove: 'Remove {{name}}',
    uploading: 'Uploading…',
    unsaved: 'Not saved yet',
    failed: '"{{name}}" could not be attached: {{cause}}',
  },
};
