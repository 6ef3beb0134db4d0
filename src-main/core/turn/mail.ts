import type { MailFilesEffect } from '../decision.ts';
import type { Doc } from './doc.ts';

/** Orders the one copy of the attachments that all the readers of this step's mail share. */
export function mailFiles({ instance, turn, step }: Doc, folder: MailFilesEffect['folder']): void {
  const { id, place, attachments } = instance;
  if (attachments.length > 0) turn.effects.push({ kind: 'mailFiles', instance: id, place, step, folder, attachments });
}
