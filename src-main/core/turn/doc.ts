import { isSystemCommand } from '../command.ts';
import type { Mail, MailKind, ParticipantChange, World } from '../decision.ts';
import type { Flow } from '../flow/flow.ts';
import type { Acting, Instance, Stop, VisitBase } from '../instance.ts';
import type { ClosedVisit, LogEntry, Move, StepRecord } from '../step.ts';
import { migrationsSince, translateClosed } from '../tree/translate.ts';
import { partId } from '../tree/waits.ts';
import type { Site } from '../tree/walk.ts';
import type { Turn } from './turn.ts';

/** The working copy of one instance, and the step that the turn is writing for it. */
export class Doc {
  readonly turn: Turn;
  readonly world: World;
  readonly before?: Instance;
  readonly instance: Instance;
  /** Only a migration changes it. */
  flow: Flow;
  readonly step: number;
  readonly entry: LogEntry;
  readonly record: StepRecord = {};
  readonly participants = new Map<string, ParticipantChange>();
  readonly mail: Mail[] = [];
  readonly read: string[] = [];
  /** The fields that a join has written in this step. */
  readonly merged: string[] = [];
  /** The outermost branch that has left where it was. */
  moved?: Site;
  /** The command's fields and attachments have been written. */
  edited = false;
  archive = false;

  constructor(turn: Turn, before: Instance | undefined, instance: Instance, action: LogEntry['action']) {
    const { world, command } = turn;
    this.turn = turn;
    this.world = world;
    this.before = before;
    this.instance = instance;
    this.flow = turn.flow(instance.flow, instance.version);
    this.step = ++instance.revision;
    this.entry = { step: this.step, at: world.now, command: command.id, action, credential: world.credential };
    if (!isSystemCommand(command)) this.entry.actor = command.actor;
  }

  nextSerial(): number {
    return ++this.instance.serial;
  }

  newVisit(status: string, sender: Acting | undefined, via?: string): VisitBase {
    return { id: this.nextSerial(), status, step: this.step, since: this.world.now, sender, via };
  }

  /** Empties a branch's place, for it to go somewhere else. */
  vacate(site: Site): void {
    site.branch.at = undefined;
    if (!this.moved || site.depth < this.moved.depth) this.moved = site;
  }

  logMove(move: Move): Move {
    this.entry.moves ??= [];
    this.entry.moves.push(move);
    return move;
  }

  keep(closed: ClosedVisit): void {
    this.record.visits = [...(this.record.visits ?? []).filter(({ id }) => id !== closed.id), closed];
  }

  /** The closed visit that a stop on a path stands for. */
  recall([, closedAt, id]: Stop): ClosedVisit {
    const step = Math.max(closedAt, this.instance.remerged?.[id] ?? 0);
    const { visits } = step === this.step ? this.record : this.turn.family.step(this.instance.id, step).record;
    const closed = visits?.find((visit) => visit.id === id);
    if (!closed) throw new Error(`Step ${step} of ${this.instance.id} has no record of visit ${id}`);
    return migrationsSince(this.instance, step).reduce(translateClosed, closed);
  }

  involve(person: string, standing: number, lastSend?: number): void {
    const known = this.participants.get(person);
    this.participants.set(person, {
      person,
      standing: Math.max(standing, known?.standing ?? 0),
      lastSend: lastSend ?? known?.lastSend,
    });
  }

  canReceive(person: string): boolean {
    return this.world.directory.eligible(person, this.instance.secrecy);
  }

  post(person: string, kind: MailKind, details?: Partial<Mail>): Mail {
    const { instance, step, world, entry } = this;
    const id = partId(instance, this.nextSerial());
    const mail = { id, instance: instance.id, person, kind, step, at: world.now, from: entry.actor, ...details };
    this.mail.push(mail);
    return mail;
  }
}
