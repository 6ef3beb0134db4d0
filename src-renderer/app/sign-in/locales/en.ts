import type { Translation } from '../../../shared/i18n.ts';
import type { zh } from './zh.ts';

export const en: Translation<typeof zh> = {
  title: 'Sign in to continue',
  person: 'Staff id',
  password: 'Password',
  submit: 'Sign in',
  forgotten: 'No password yet, or forgotten it? Ask an admin for a link to set one.',
  set: 'Set your password',
  setSubmit: 'Set it and sign in',
  back: 'Back to signing in',
  change: 'Change password',
  changed: 'Your password is changed, and you are signed out everywhere else',
  current: 'Current password',
  next: 'New password',
  rule: 'At least 8 characters. A phrase is easier to remember, and harder to guess.',
  again: 'The same again',
  differ: 'The two passwords differ',
};
