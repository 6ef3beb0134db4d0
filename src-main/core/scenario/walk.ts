import type { AttachmentChange, Command } from '../command.ts';
import { checkDirectory } from '../directory/check.ts';
import type { DirectoryData } from '../directory/schema.ts';
import { callOf, Flow } from '../flow/flow.ts';
import type { FlowFile } from '../flow/schema.ts';
import type { Refusal } from '../refusals/refusal.ts';
import { openVisitsOf } from '../tree/walk.ts';
import { type Mismatch, mismatchOf } from './expect.ts';
import type { CommandStep, ScenarioStep } from './file.ts';
import type { Observed, ScenarioSetup, ScenarioTarget } from './target.ts';

const unlike = (expected: string, found: string, zh: string): Mismatch => ({ what: '', expected, found, zh });

function judge(refused: CommandStep['refused'], refusal: Refusal | undefined): Mismatch | undefined {
  if (refusal ? refused === true || refused === refusal.code : !refused) return undefined;
  const expected = refused ? `a refusal${refused === true ? '' : ` (${refused})`}` : 'it to be applied';
  if (!refusal) return unlike(expected, 'that it was applied', '预期被拒绝，实际已生效');
  const zh = `${refused ? `预期以 ${refused} 被拒绝` : '预期生效'}，实际被拒绝：${refusal.message.zh}`;
  return unlike(expected, `a refusal (${refusal.code}): ${refusal.message.en}`, zh);
}

/** Takes a scenario's steps, one at a time. */
export class Walk {
  readonly #setup: ScenarioSetup;
  readonly #target: ScenarioTarget;
  readonly #started: string[];
  readonly #flows: Flow[] = [];
  #directory: DirectoryData;
  #clock: number;
  #commands = 0;

  /** `started` names the families that the target already holds. */
  constructor(setup: ScenarioSetup, target: ScenarioTarget, clock: number, started: readonly string[] = []) {
    this.#started = [...started];
    this.#setup = setup;
    this.#target = target;
    this.#directory = setup.directory;
    this.#clock = clock;
    for (const file of setup.flows) this.#addVersion(file);
  }

  #addVersion(file: FlowFile): void {
    this.#flows.push(new Flow(file, this.#flows.filter(({ key }) => key === file.key).length + 1));
  }

  async take(step: ScenarioStep): Promise<Mismatch | undefined> {
    if ('action' in step)
      return step.action === 'read' && !(step.item ?? step.document ?? step.nth)
        ? this.#readAll(step)
        : this.#command(step);
    if ('clock' in step) {
      const instant = Date.parse(step.clock);
      if (instant < this.#clock) return unlike('the clock to move forward', 'a time in the past', '时钟只能向后拨');
      this.#clock = instant;
      await this.#target.advanceTo(instant);
      return undefined;
    }
    if ('publish' in step) {
      const file = this.#setup.laterFlows[step.publish];
      if (!file) return unlike('a flow file', step.publish, `找不到流程文件 ${step.publish}`);
      this.#addVersion(file);
      await this.#target.publish(file);
      return undefined;
    }
    if ('person' in step || 'proxy' in step) return this.#changeDirectory(step);

    const family = await this.family('answer' in step ? step.document : undefined);
    const [subject] = family;
    if (!subject) return unlike('a document', 'that none has been started', '还没有发起任何文件');
    if ('expect' in step) return mismatchOf(step.expect, subject, family, this.#flowOf(subject)?.fields ?? []);
    for (const member of family) {
      const flow = this.#flowOf(member);
      const call = openVisitsOf(member.instance, 'call').find(
        ({ visit }) =>
          flow &&
          callOf(flow.settings(visit.status))?.name === step.answer &&
          (step.at ?? visit.status) === visit.status,
      );
      if (call)
        return judge(
          step.refused,
          (await this.#target.answer(member.instance.id, call.visit.id, step.fields ?? {})).refusal,
        );
    }
    return unlike(`a call to "${step.answer}"`, 'none waiting', `没有等待“${step.answer}”应答的调用`);
  }

  #flowOf({ instance }: Observed): Flow | undefined {
    const versions = this.#flows.filter(({ key }) => key === instance.flow);
    return versions.find(({ version }) => version === instance.version) ?? versions.at(-1);
  }

  /** Every document, in the order that a step's `document` counts them. */
  async documents(): Promise<Observed[]> {
    return (await Promise.all(this.#started.map((id) => this.#target.family(id)))).flat();
  }

  /** The instance started last, with its family; or the one document that a step names. */
  async family(document?: number): Promise<Observed[]> {
    if (document !== undefined) return (await this.documents()).slice(document - 1, document);
    const latest = this.#started.at(-1);
    return latest === undefined ? [] : this.#target.family(latest);
  }

  async #submit(
    { at: _at, holder: _holder, document: _document, nth: _nth, refused: _refused, attachments, ...step }: CommandStep,
    member?: Observed,
    item?: string,
  ): Promise<Refusal | undefined> {
    const idOf = (name: string) => member?.instance.attachments.find((file) => file.name === name)?.id ?? name;
    const changes: AttachmentChange[] = [];
    for (const change of attachments ?? []) {
      if ('remove' in change) changes.push({ remove: idOf(change.remove) });
      else if ('rename' in change) changes.push({ ...change, rename: idOf(change.rename) });
      else
        changes.push({
          name: change.name,
          kind: change.kind,
          content: await this.#target.store(change.text ?? change.name),
          replaces: change.replaces && idOf(change.replaces),
        });
    }
    const command: Command = {
      item,
      ...step,
      id: `step-${++this.#commands}`,
      instance: member?.instance.id,
      attachments: attachments && changes,
    };
    const result = await this.#target.submit(command, this.#setup.admins.includes(step.actor));
    if ('refusal' in result) return result.refusal;
    if (step.action === 'start') this.#started.push(result.instance);
    return undefined;
  }

  async #command(step: CommandStep): Promise<Mismatch | undefined> {
    if (step.action === 'start') return judge(step.refused, await this.#submit(step));
    const { member, item } = await this.aim(step);
    return judge(step.refused, await this.#submit(step, member, item));
  }

  /** The document that a step goes to, and the work item or mail that it picks there. */
  async aim({
    actor,
    at,
    action,
    holder: owner,
    document,
    nth,
  }: CommandStep): Promise<{ member?: Observed; item?: string }> {
    const family = await this.family(document);
    if (action === 'read' && nth !== undefined) {
      const letter = family[0]?.unread.filter(({ person }) => person === actor)[nth - 1];
      return { member: family[0], item: letter?.id ?? `no mail ${nth}` };
    }
    // An admin's jump picks a branch by anyone's work item.
    const isMeant = ({ person, status }: Observed['todo'][number]) =>
      (at ?? status) === status &&
      (owner === undefined
        ? person === actor || (action === 'jump' && at !== undefined) || this.#standsIn(actor, person)
        : person === owner);
    const holder = family.find(({ todo }) => todo.some(isMeant));
    const own = holder?.todo
      .filter(isMeant)
      .toSorted((a, b) => Number(b.person === actor) - Number(a.person === actor));
    const item = at === undefined ? undefined : (own?.[(nth ?? 1) - 1]?.id ?? `no work item at ${at}`);
    return { member: holder ?? family[0], item };
  }

  #standsIn(actor: string, away: string): boolean {
    return this.#directory.proxies.some(({ person, proxy }) => person === away && proxy === actor);
  }

  async #readAll(step: CommandStep): Promise<Mismatch | undefined> {
    const mailed = (await this.documents()).filter(({ unread }) => unread.some(({ person }) => person === step.actor));
    let refusal: Refusal | undefined;
    for (const member of mailed.length > 0 ? mailed : (await this.family()).slice(0, 1))
      refusal ??= await this.#submit(step, member);
    return judge(step.refused, refusal);
  }

  async #changeDirectory(
    step: Extract<ScenarioStep, { person: unknown } | { proxy: unknown }>,
  ): Promise<Mismatch | undefined> {
    const changed = { ...this.#directory };
    if ('proxy' in step) {
      const { from, to } = step.proxy;
      changed.proxies = [
        ...changed.proxies,
        { ...step.proxy, id: `proxy-${changed.proxies.length}`, from: Date.parse(from), to: Date.parse(to) },
      ];
    } else {
      if (!changed.people.some(({ id }) => id === step.person.id))
        return unlike('a person in the directory', step.person.id, `找不到人员 ${step.person.id}`);
      changed.people = changed.people.map((person) =>
        person.id === step.person.id ? { ...person, ...step.person } : person,
      );
    }
    const [problem] = checkDirectory(changed);
    if (problem) return unlike('a sound directory', problem.message.en, problem.message.zh);
    this.#directory = changed;
    await this.#target.setDirectory(changed);
    return undefined;
  }
}
