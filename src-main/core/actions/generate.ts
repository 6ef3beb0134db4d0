import type { GenerateEffect } from '../decision.ts';
import { refuse } from '../refusals/refusal.ts';
import type { Located } from '../tree/walk.ts';
import { attach } from '../turn/attachments.ts';
import type { Doc } from '../turn/doc.ts';
import { fieldsAt, pick } from '../turn/scope.ts';
import { leaveCall } from './carry-on.ts';

/** A file goes wherever the document does, so it is given no field that is hidden from anyone who could open it. */
export function generateEffect({ instance, flow, step }: Doc, { site, visit }: Located): GenerateEffect {
  const statuses = flow.file.statuses.map(({ key }) => flow.settings(key));
  const hiddenHere = new Set(statuses.flatMap(({ hide = [] }) => hide));
  const inherited = Object.keys(instance.concealed ?? {}).filter((key) => !hiddenHere.has(key));
  const documents = (flow.settings(visit.status).generate ?? []).map(({ template, kind }) => {
    const opening = statuses.filter(({ files }) => kind === undefined || !files?.hide?.includes(kind));
    const hidden = [...inherited, ...opening.flatMap(({ hide = [] }) => hide)];
    const keys = [...flow.definitions.keys()].filter((key) => !hidden.includes(key));
    return { template, fields: pick(fieldsAt(instance, site), keys) };
  });
  return { kind: 'generate', instance: instance.id, visit: visit.id, step, documents };
}

/** Attaches what the engine made. It replaces the template's earlier output, but never a person's own version. */
export function generated(doc: Doc, { site, visit }: Located, contents: readonly string[]): void {
  if (!visit.generating) refuse('visit-gone');
  (doc.flow.settings(visit.status).generate ?? []).forEach(({ template, name = template, kind }, index) => {
    const earlier = doc.instance.attachments.find((file) => file.template === template && file.kind === kind);
    attach(doc, { name, kind, template, content: contents[index] ?? '', addedBy: 'system' }, earlier);
  });
  visit.generating = undefined;
  if (visit.kind === 'call') leaveCall(doc, { site, visit });
}
