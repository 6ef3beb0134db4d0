import { amendHeading } from '../actions/amend.ts';
import type { Command } from '../command.ts';
import { brokenRules, editableAt, missingValues, requiredAt } from '../fields/validate.ts';
import { problemAt } from '../fields/values.ts';
import type { TaskVisit } from '../instance.ts';
import { own } from '../names.ts';
import { refuse, refuseFields } from '../refusals/refusal.ts';
import type { Located, Site } from '../tree/walk.ts';
import type { Words } from '../words.ts';
import { changeAttachments, fileRightsAt, missingKinds } from './attachments.ts';
import { inheritedAt } from './conceal.ts';
import type { Doc } from './doc.ts';
import { checkFieldsSize, evaluateAt, factsOf, fieldsAt, readFields, scopeOf, writeFields } from './scope.ts';

/** Writes the fields, attachments and, at the start status, the heading that a holder's command carries. */
export function applyEdits(doc: Doc, { site, visit }: Located<TaskVisit>, command: Command): void {
  if (doc.edited) return;
  doc.edited = true;
  const drafting = doc.flow.settings(visit.status).kind === 'start';
  if (drafting && doc.before) amendHeading(doc, command);
  if (command.attachments?.length) changeAttachments(doc, command, fileRightsAt(doc, visit.status, command.actor));
  if (!command.fields) return;

  const { flow, instance } = doc;
  const keys = Object.keys(command.fields);
  const problems = (cause: Words, applies: (key: string) => boolean) =>
    keys.filter(applies).flatMap((key) => {
      const field = flow.definitions.get(key);
      return field ? [problemAt(field, cause)] : [];
    });
  const editable = editableAt(flow, flow.settings(visit.status));
  const inherited = inheritedAt(doc, visit.status, command.actor);
  refuseFields(
    'field-not-editable',
    problems(
      { en: 'cannot be edited here', zh: '在此环节不可编辑' },
      (key) => !editable.includes(key) || inherited.includes(key),
    ),
  );
  const { seen } = command;
  if (seen !== undefined) {
    const changed = (key: string) => (own(scopeOf(instance, site, key).changedAt, key) ?? 0) > seen;
    refuseFields(
      'field-changed',
      problems({ en: 'has been changed since you opened it', zh: '在你打开后已被修改' }, changed),
    );
  }
  writeFields(doc, site, readFields(doc, flow, command.fields));
  checkFieldsSize(doc, site);
  // A draft may be saved half right. Later on, a saved value can move on without its writer ever sending.
  if (!drafting && command.action !== 'send') checkRules(doc, site, keys);
}

export function checkRules(doc: Doc, site: Site, written: readonly string[]): void {
  refuseFields('invalid-fields', brokenRules(doc.flow, fieldsAt(doc.instance, site), factsOf(doc), written));
}

/** What the form must meet for the document to be sent on from a status. */
export function checkForm(doc: Doc, { site, visit }: Located<TaskVisit>): void {
  const { flow, instance } = doc;
  const status = flow.settings(visit.status);
  const [lacking] = missingKinds(status, instance);
  if (lacking !== undefined) refuse('attachment-required', lacking);
  if (status.kind !== 'start' && !status.edit && !status.require) return;
  const editable = editableAt(flow, status);
  const unshown = flow.fields.filter(({ showWhen }) => showWhen && evaluateAt(doc, site, showWhen, {}) !== true);
  const form = { fields: fieldsAt(instance, site), unshown: new Set(unshown.map(({ key }) => key)) };
  refuseFields('field-required', missingValues(flow, form, requiredAt(flow, status), editable));
  checkRules(doc, site, editable);
}
