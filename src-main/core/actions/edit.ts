import type { Command } from '../command.ts';
import { problemAt } from '../fields/values.ts';
import { refuse, refuseFields } from '../refusals/refusal.ts';
import { rootOf } from '../tree/walk.ts';
import { changeAttachments } from '../turn/attachments.ts';
import type { Doc } from '../turn/doc.ts';
import { checkRules } from '../turn/edits.ts';
import { useAdminRights } from '../turn/rights.ts';
import { checkFieldsSize, readFields, writeFields } from '../turn/scope.ts';

/** An admin mends fields or attachments, wherever the document is. Nothing moves. */
export function edit(doc: Doc, command: Command): void {
  const { instance, flow, world } = doc;
  const { fields = {}, attachments, actor } = command;
  useAdminRights(doc);
  const { clearance = instance.secrecy, name = actor } = world.directory.person(actor) ?? {};
  if (clearance < instance.secrecy) refuse('no-clearance', name);
  const keys = Object.keys(fields);
  if (keys.length === 0 && !attachments?.length) refuse('missing-key', 'fields');
  const workedOut = flow.fields.filter(({ key, formula }) => formula && keys.includes(key));
  refuseFields(
    'field-not-editable',
    workedOut.map((field) => problemAt(field, { en: 'has a formula', zh: '由公式计算' })),
  );

  const site = rootOf(instance);
  doc.edited = true;
  changeAttachments(doc, command, { kinds: flow.file.attachmentKinds ?? [], canChange: () => true });
  writeFields(doc, site, readFields(doc, flow, fields));
  checkFieldsSize(doc, site);
  checkRules(doc, site, keys);
}
