import { amendHeading } from '../actions/amend.ts';
import type { AttachmentChange, Command } from '../command.ts';
import { brokenRules, editableAt, missingValues, requiredAt } from '../fields/validate.ts';
import { problemAt } from '../fields/values.ts';
import type { Attachment, TaskVisit } from '../instance.ts';
import { LIMITS } from '../limits.ts';
import { own } from '../names.ts';
import { refuse, refuseFields } from '../refusals/refusal.ts';
import { partId } from '../tree/waits.ts';
import type { Located, Site } from '../tree/walk.ts';
import type { Words } from '../words.ts';
import type { Doc } from './doc.ts';
import { checkFieldsSize, evaluateAt, factsOf, fieldsAt, readFields, scopeOf, writeFields } from './scope.ts';

/** Writes the fields, attachments and, at the start status, the heading that a holder's command carries. */
export function applyEdits(doc: Doc, { site, visit }: Located<TaskVisit>, command: Command): void {
  if (doc.edited) return;
  doc.edited = true;
  const drafting = doc.flow.settings(visit.status).kind === 'start';
  if (drafting && doc.before) amendHeading(doc, command);
  if (command.attachments?.length) changeAttachments(doc, command.attachments, command.actor, drafting);
  if (!command.fields) return;

  const { flow, instance } = doc;
  const keys = Object.keys(command.fields);
  const problems = (cause: Words, applies: (key: string) => boolean) =>
    keys.filter(applies).flatMap((key) => {
      const field = flow.definitions.get(key);
      return field ? [problemAt(field, cause)] : [];
    });
  const editable = editableAt(flow, flow.settings(visit.status));
  refuseFields(
    'field-not-editable',
    problems({ en: 'cannot be edited here', zh: '在此环节不可编辑' }, (key) => !editable.includes(key)),
  );
  const { seen } = command;
  if (seen !== undefined) {
    const changed = (key: string) => (own(scopeOf(instance, site, key).changedAt, key) ?? 0) > seen;
    refuseFields(
      'field-changed',
      problems({ en: 'has been changed since you opened it', zh: '在您打开后已被修改' }, changed),
    );
  }
  writeFields(doc, site, readFields(doc, flow, command.fields));
  checkFieldsSize(doc, site);
  // A draft may be saved half right. Later on, a saved value can move on without its writer ever sending.
  if (!drafting && command.action !== 'send') checkRules(doc, site, keys);
}

function checkRules(doc: Doc, site: Site, written: readonly string[]): void {
  refuseFields('invalid-fields', brokenRules(doc.flow, fieldsAt(doc.instance, site), factsOf(doc), written));
}

/** What the form must meet for the document to be sent on from a status. */
export function checkForm(doc: Doc, { site, visit }: Located<TaskVisit>): void {
  const { flow, instance } = doc;
  const status = flow.settings(visit.status);
  if (status.kind !== 'start' && !status.edit && !status.require) return;
  const editable = editableAt(flow, status);
  const unshown = flow.fields.filter(({ showWhen }) => showWhen && evaluateAt(doc, site, showWhen, {}) !== true);
  const form = { fields: fieldsAt(instance, site), unshown: new Set(unshown.map(({ key }) => key)) };
  refuseFields('field-required', missingValues(flow, form, requiredAt(flow, status), editable));
  checkRules(doc, site, editable);
}

function changeAttachments(doc: Doc, changes: readonly AttachmentChange[], actor: string, drafting: boolean): void {
  const { instance, world } = doc;
  const files = [...instance.attachments];
  const logged = { added: [] as Attachment[], removed: [] as string[] };
  for (const change of changes) {
    const outgoing = 'remove' in change ? change.remove : change.replaces;
    let index = files.length;
    if (outgoing !== undefined) {
      index = files.findIndex(({ id }) => id === outgoing);
      const { name } = files[index] ?? refuse('unknown-attachment', outgoing);
      if (!drafting) refuse('attachment-locked', name);
      files.splice(index, 1);
      logged.removed.push(outgoing);
    }
    if ('remove' in change) continue;
    const { name, content } = change;
    const size = world.contentSize(content) ?? refuse('unknown-content', name);
    const added = { id: partId(instance, doc.nextSerial()), name, content, size, addedBy: actor, addedAt: world.now };
    files.splice(index, 0, added);
    logged.added.push(added);
  }
  if (files.length > LIMITS.attachments)
    refuse('limit-exceeded', { en: 'The number of attachments', zh: '附件数量' }, LIMITS.attachments);
  instance.attachments = files;
  doc.entry.attachments = logged;
}
