import type { MailFilesEffect } from '../decision.ts';
import { chainOf, type Site } from '../tree/walk.ts';
import type { Doc } from './doc.ts';

/** Orders the one copy of the attachments that all the readers of this step's mail share. */
export function mailFiles({ instance, turn, step }: Doc, folder: MailFilesEffect['folder']): void {
  const { id, place, attachments } = instance;
  if (attachments.length > 0) turn.effects.push({ kind: 'mailFiles', instance: id, place, step, folder, attachments });
}

/** The log does not say which branch wrote a merged field, so the step keeps what its readers are to see. */
export function mailBranchFields({ record }: Doc, site: Site): void {
  const written = chainOf(site)
    .toReversed()
    .flatMap(({ branch }) => Object.entries(branch.scope?.fields ?? {}))
    .filter(([, value]) => value !== null);
  if (written.length > 0) record.mailedFields = Object.fromEntries(written);
}
