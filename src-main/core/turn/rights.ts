import type { Forbiddable } from '../flow/schema.ts';
import type { TaskVisit, Visit } from '../instance.ts';
import { refuse } from '../refusals/refusal.ts';
import { isCandidate } from '../routing/candidates.ts';
import type { Located } from '../tree/walk.ts';
import type { Words } from '../words.ts';
import type { Doc } from './doc.ts';

/** `permitted` says who may do it, where that is not an admin alone. */
export function useAdminRights({ world, entry }: Doc, permitted?: Words): void {
  if (!world.admin && permitted) refuse('not-permitted', permitted);
  if (!world.admin) refuse('admin-only');
  entry.capacity = 'admin';
}

export function checkSenderOrAdmin(doc: Doc, { sender }: Visit, actor: string): void {
  if (sender?.person === actor) return;
  useAdminRights(doc, { en: 'whoever sent the document there, or an admin,', zh: '该环节的推送人或管理员' });
}

export function checkUnseated(doc: Doc, { seats }: TaskVisit, people: readonly string[]): void {
  const seated = new Set(seats.map(({ person }) => person));
  const already = people.find((person) => seated.has(person));
  if (already !== undefined) refuse('has-seat', doc.world.directory.nameOf(already));
}

export function checkNotForbidden(doc: Doc, status: string, what: Forbiddable): void {
  if (!doc.flow.settings(status).forbid?.includes(what)) return;
  if (!doc.world.admin) refuse('forbidden', doc.flow.nameOf(status));
  useAdminRights(doc);
}

export function checkReceiver(doc: Doc, id: string): void {
  if (doc.canReceive(id)) return;
  const person = doc.world.directory.person(id) ?? refuse('unknown-person', id);
  refuse(person.active ? 'no-clearance' : 'inactive', person.name);
}

/** Anyone may be brought into a visit, except a starter whom its rule would not have named. */
export function checkNewcomer(doc: Doc, located: Located<TaskVisit>, id: string): void {
  checkReceiver(doc, id);
  if (id === doc.instance.starter.person && !isCandidate(doc, located, id)) {
    refuse('starter-excluded', doc.world.directory.nameOf(id));
  }
}
