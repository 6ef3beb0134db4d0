import { type AnyCommand, isSystemCommand } from '../core/command.ts';
import { decide } from '../core/decide.ts';
import type { Applied, Change, Mail, World } from '../core/decision.ts';
import type { Refusal } from '../core/refusals/refusal.ts';
import { impliedItem } from '../core/tree/held.ts';
import { workItems } from '../core/tree/waits.ts';
import type { RowOf, Session } from '../store/bulk.ts';
import {
  countApplied,
  insertCommands,
  selectCommands,
  selectQueueStates,
  updateCommands,
} from '../store/command-rows.ts';
import { FamilyRows, type Member, NotLoaded } from '../store/family-rows.ts';
import { InstanceWrites } from '../store/instance-writes.ts';
import { deleteQueueRows, failedRow, insertQueueRows, isLive, waitingRow } from '../store/queue-rows.ts';
import type { CommandResult, QueueTable } from '../store/tables.ts';
import { type Answer, answerText, appliedAnswer, ENGINE, type Recorded, repeatedAnswer } from './answer.ts';
import { commandAudit, insertAudits } from './audit.ts';
import { type Context, worldOf } from './context.ts';
import { type Job, type StoredCommand, systemRow } from './job.ts';
import { SharedLines } from './peers/order.ts';

const QUEUED: Answer = { result: 'queued' };

export interface Outcome {
  job: Job;
  answer?: Answer;
  /** Its row, if it has one after this batch. */
  row?: QueueTable;
  /** It was applied or refused in this batch. */
  decided?: boolean;
  /** Its row waits for another engine's. */
  behind?: boolean;
}

const commandKey = (id: string, caller: string) => `${caller.length} ${caller}${id}`;

/** One transaction: load, decide each command in memory, write each table once. */
export class Batch {
  readonly outcomes: Outcome[] = [];
  /** The effects and follow-up commands that its decisions stored. */
  readonly followUps: QueueTable[] = [];
  readonly changes: Change[] = [];
  /** Those who were mailed a refusal. */
  readonly told: string[] = [];
  /** The instances whose lines a failure holds. */
  readonly held: Set<string | undefined>;
  readonly writes: InstanceWrites;
  readonly #context: Context;
  readonly #session: Session;
  readonly #rows: FamilyRows;
  readonly #now: number;
  readonly #recorded = new Map<string, Recorded>();
  readonly #claimed = new Set<number>();
  readonly #newCommands: RowOf<typeof insertCommands>[] = [];
  readonly #settledCommands: RowOf<typeof updateCommands>[] = [];
  readonly #audits: RowOf<typeof insertAudits>[] = [];
  #shared?: SharedLines;
  #applied = 0;

  constructor(
    context: Context,
    session: Session,
    hot: { get(id: string): Member | undefined },
    held: Iterable<string | undefined>,
  ) {
    this.#context = context;
    this.#session = session;
    this.#now = context.clock.now();
    this.#rows = new FamilyRows(session, hot);
    this.writes = new InstanceWrites(this.#now);
    this.held = new Set(held);
  }

  /** With `failure`, the one job has already failed alone, and that is recorded in place of trying it. */
  async run(jobs: readonly Job[], failure?: { error: unknown }): Promise<void> {
    await this.#lookUp(jobs);
    const loading = this.#load(jobs);
    await (failure ? loading.catch(() => {}) : loading);
    for (const job of jobs) {
      for (;;) {
        try {
          this.outcomes.push(this.#handle(job, failure));
          break;
        } catch (error) {
          if (!(error instanceof NotLoaded)) throw error;
          await error.load();
        }
      }
    }
    await this.#flush();
  }

  async #lookUp(jobs: readonly Job[]): Promise<void> {
    const fresh = jobs.filter(({ row }) => !row).map(({ command }) => command.id);
    for (const row of await selectCommands(this.#session, fresh))
      this.#recorded.set(commandKey(row.id, row.caller), row);
    const stored = jobs.flatMap(({ row }) => row?.id ?? []);
    const { engine = null } = this.#session;
    for (const row of await selectQueueStates(this.#session, stored))
      if (isLive(row) && row.engine === engine) this.#claimed.add(row.id);
    if (engine !== null) this.#shared = await SharedLines.load(this.#session, jobs);
  }

  async #load(jobs: readonly Job[]): Promise<void> {
    const instances: string[] = [];
    const keys: string[] = [];
    for (const { command } of jobs) {
      if (command.instance !== undefined) instances.push(command.instance);
      if (command.action === 'start' && command.businessKey !== undefined) keys.push(command.businessKey);
    }
    await this.#rows.loadMembers(instances);
    await this.#rows.loadBusinessKeys(keys);
  }

  /** Changes nothing before the last point at which it can throw `NotLoaded`. */
  #handle(job: Job, failure?: { error: unknown }): Outcome {
    const { command, caller, row, waiter } = job;
    if (row && !this.#claimed.has(row.id)) return { job };
    const recorded = waiter && this.#recorded.get(commandKey(command.id, caller.id));
    if (recorded) return { job, answer: repeatedAnswer(recorded, waiter.digest) };

    const world = worldOf(this.#context, this.#rows, this.#now, caller);
    const behind = this.#shared?.isBehind(job);
    if (behind) this.held.add(command.instance);
    const held = !caller.admin && command.instance !== undefined && this.held.has(command.instance);
    if (row && held) return { job, row, behind };
    if (failure) return this.#fail(job, world, failure.error);
    if (!row && (held || job.deferred)) {
      return this.#keep(job, this.#newRow(job, this.#pinned(job, world)));
    }

    let decision: ReturnType<typeof decide>;
    try {
      this.#context.faults.check('database');
      decision = decide(this.#rows, command, world);
    } catch (error) {
      if (error instanceof NotLoaded) throw error;
      return this.#fail(job, world, error);
    }
    this.#shared?.pass(job);
    return decision.refusal ? this.#refuse(job, decision.refusal) : this.#apply(job, decision);
  }

  #apply(job: Job, decision: Applied): Outcome {
    const [own] = decision.changes;
    this.#rows.apply(decision, (change, member) =>
      this.writes.note(change, member, change === own ? job.caller.id : null),
    );
    if (own?.step.entry.capacity === 'admin') this.#audits.push(commandAudit(this.#context, own));
    this.writes.addNumbers(decision.numbers);
    for (const change of decision.changes) this.changes.push(change);
    const { channels, catalog } = this.#context;
    const effects = channels.active
      ? [...decision.effects, ...channels.noticesOf(decision.changes, catalog.directory)]
      : decision.effects;
    for (const effect of effects) {
      const { kind, instance } = effect;
      this.followUps.push(
        kind === 'continue'
          ? systemRow(this.#context, { action: 'continue', instance, visit: effect.visit })
          : waitingRow(this.#context.sequence.next(), kind, instance, effect, this.#now),
      );
    }
    this.#applied++;
    const instance = this.#rows.instance(decision.instance);
    if (!instance) throw new Error(`The rules applied a command to ${decision.instance}, which does not exist`);
    const answer = appliedAnswer(instance);
    this.#record(job, 'applied', answer);
    return { job, answer, decided: true };
  }

  #refuse(job: Job, refusal: Refusal): Outcome {
    const answer: Answer = { result: 'refused', refusal };
    const unheard = job.row && refusal.code !== 'visit-gone' ? job.row : undefined;
    if (unheard) this.#tell(job.command, refusal);
    this.#record(job, 'refused', answer);
    const row = unheard && ({ ...unheard, state: 'refused', dueAt: null, refusal: JSON.stringify(refusal) } as const);
    return { job, answer, row, decided: true };
  }

  /** The notice names the instance only to someone who has a part in it, since mail lets its reader see a title. */
  #tell(command: AnyCommand, refusal: Refusal): void {
    if (isSystemCommand(command) || !this.#context.catalog.directory.person(command.actor)) return;
    const { actor: person, action } = command;
    const member = command.instance === undefined ? undefined : this.#rows.member(command.instance);
    const hasPart =
      member && (member.participants.has(person) || workItems(member.instance).some((item) => item.person === person));
    const { id: instance = '', revision: step = 0 } = hasPart ? member.instance : {};
    const id = `${instance}.${this.#context.sequence.id()}`;
    const mail: Mail = { id, instance, person, kind: 'refused', step, at: this.#now };
    this.#rows.addMail(mail);
    const secrecy = Math.max(command.secrecy ?? 0, member?.instance.secrecy ?? 0);
    this.writes.addMail(mail, JSON.stringify({ ...refusal, action, secrecy }));
    this.told.push(person);
  }

  #fail(job: Job, world: World, error: unknown): Outcome {
    const body = this.#pinned(job, world);
    const row = job.row ? { ...job.row, body: JSON.stringify(body) } : this.#newRow(job, body);
    const failed = failedRow(row, error, this.#context.catalog.settings.errorQueues, this.#now);
    if (isLive(failed)) this.held.add(job.command.instance);
    this.#context.report(error);
    return this.#keep(job, failed);
  }

  /** Among several engines, only a number given within the transaction is unique and in order. */
  #newRow({ id, command }: Job, body: StoredCommand): QueueTable {
    return waitingRow(this.#shared ? this.#context.sequence.next() : id, 'command', command.instance, body, this.#now);
  }

  #keep(job: Job, row: QueueTable): Outcome {
    this.#record(job, row.state === 'dead' ? 'dead' : 'queued');
    return { job, answer: QUEUED, row };
  }

  /** Ties a command to the work item that it means now, so that a late retry cannot act on a later one. */
  #pinned({ command, caller, call }: Job, world: World): StoredCommand {
    if (isSystemCommand(command) || command.item !== undefined || command.instance === undefined)
      return { command, caller, call };
    try {
      const instance = this.#rows.instance(command.instance);
      return { command: { ...command, item: instance && impliedItem(instance, command, world) }, caller };
    } catch {
      // The instance is unreadable, so nothing else can move it either. The command is pinned when it next fails.
      return { command, caller };
    }
  }

  #record({ command: { id }, caller, waiter }: Job, result: CommandResult, given?: Answer): void {
    if (caller.id === ENGINE.id) return;
    const answer = given ? answerText(given) : null;
    if (waiter) {
      this.#recorded.set(commandKey(id, caller.id), { digest: waiter.digest, result, answer });
      this.#newCommands.push([id, caller.id, waiter.digest, result, answer, this.#now]);
    } else {
      const recorded = this.#recorded.get(commandKey(id, caller.id));
      if (recorded) Object.assign(recorded, { result, answer });
      this.#settledCommands.push([result, answer, this.#now, id, caller.id]);
    }
  }

  async #flush(): Promise<void> {
    const session = this.#session;
    await this.writes.flush(session);
    await insertCommands(session, this.#newCommands);
    await updateCommands(session, this.#settledCommands);
    const moved = this.outcomes.filter(
      ({ job, row }) => row !== job.row && (!job.row || this.#claimed.has(job.row.id)),
    );
    await deleteQueueRows(
      session,
      moved.flatMap(({ job }) => job.row?.id ?? []),
    );
    await insertQueueRows(session, [...moved.flatMap(({ row }) => row ?? []), ...this.followUps]);
    if (this.#audits.length > 0) await insertAudits(session, this.#audits);
    if (this.#applied > 0) await countApplied(session, this.#applied);
  }
}
