import { callOf } from '../flow/flow.ts';
import type { CallVisit } from '../instance.ts';
import { refuse, refuseFields } from '../refusals/refusal.ts';
import { Choosing } from '../routing/choosing.ts';
import { leaveByCondition, routeFrom } from '../routing/route.ts';
import { awaitsEngine, outcomesOf } from '../tree/waits.ts';
import type { Located } from '../tree/walk.ts';
import type { Doc } from '../turn/doc.ts';
import { checkFieldsSize, readFields, writeFields } from '../turn/scope.ts';

/** Leaves a sub-flow whose children have all ended. */
export function continueAfterChildren(doc: Doc, { site, visit }: Located): void {
  if (visit.kind !== 'subflow' || !awaitsEngine(visit)) refuse('visit-gone');
  const outcomes = outcomesOf(visit);
  doc.vacate(site);
  leaveByCondition(doc, site, visit.status, routeFrom(visit.sender ?? doc.instance.starter), { outcomes });
}

/** Leaves a call with its extension's answer. */
export function answer(doc: Doc, { site, visit }: Located, given: Readonly<Record<string, unknown>> = {}): void {
  if (visit.kind !== 'call' || visit.generating) refuse('visit-gone');
  const { receive = [] } = callOf(doc.flow.settings(visit.status)) ?? {};
  const undeclared = Object.keys(given).filter((field) => !receive.includes(field));
  refuseFields(
    'field-not-editable',
    undeclared.map((field) => ({
      field,
      message: {
        en: `"${field}" is not among the call's "receive" fields`,
        zh: `“${field}”不在该调用的 receive 字段之列`,
      },
    })),
  );
  writeFields(doc, site, readFields(doc, doc.flow, given));
  checkFieldsSize(doc, site);
  leaveCall(doc, { site, visit });
}

export function leaveCall(doc: Doc, { site, visit }: Located<CallVisit>): void {
  const sender = visit.sender ?? doc.instance.starter;
  doc.vacate(site);
  leaveByCondition(doc, site, visit.status, routeFrom(sender, new Choosing(visit.choice, sender), visit.hops));
}
