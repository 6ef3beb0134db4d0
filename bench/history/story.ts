import type { Command } from '../../src-main/core/command.ts';
import type { AppliedAnswer } from '../../src-main/engine/answer.ts';
import { FIELDS, PEOPLE } from '../workload.ts';
import { ADMIN, BUSY, colleagueOf } from './office.ts';

export type Order = Omit<Command, 'id'>;
/** Yields a document's commands, and is given each one's answer. */
export type Story = Generator<Order, void, AppliedAnswer>;

const DEEDS = ['开展', '加强', '调整', '报送', '组织', '落实', '申请', '规范', '推进', '核查', '修订', '启动'];
const MATTERS = ['网络安全检查', '机房搬迁', '光缆扩容', '预算编制', '差旅费管理', '员工培训', '基站巡检', '客户回访'];
const OPINIONS = ['同意。', '拟同意，请领导审定。', '已核，无异议。', '请按规定办理，并将结果报综合部备案。'];

export class Stories {
  begun = 0;
  readonly #random: () => number;

  constructor(random: () => number) {
    this.#random = random;
  }

  #pick = <T>(among: readonly T[]): T => among[Math.floor(this.#random() * among.length)] as T;
  #someone = (): string => (this.#random() < 0.3 ? this.#pick(BUSY) : `u${Math.floor(this.#random() * PEOPLE)}`);

  #several(count: number): string[] {
    const people = new Set<string>();
    while (people.size < count) people.add(this.#someone());
    return [...people];
  }

  #opening(actor: string): Partial<Order> {
    const share = this.#random();
    if (share < 0.25) return { flow: 'approval-5', fields: FIELDS, disposal: 'submit', to: [this.#someone()] };
    if (share < 0.35) {
      const to = [colleagueOf(Number(actor.slice(1)))];
      return { flow: 'outgoing', fields: { body: this.#pick(MATTERS).repeat(20) }, disposal: 'submit', to };
    }
    if (share < 0.4) return { flow: 'committee', disposal: 'toVote', to: this.#several(3) };
    if (share < 0.42) return { flow: 'consult', disposal: 'askEach', to: this.#several(2) };
    const fields = { amount: Math.ceil(this.#random() ** 4 * 15_000), category: this.#pick(['office', 'network']) };
    return { flow: 'purchase', fields, disposal: 'submit', businessKey: `PO-${100_000_000 + this.begun}` };
  }

  #sending(status: string): Partial<Order> {
    const approval = ['first', 'second', 'third', 'fourth', 'fifth'].indexOf(status) + 1;
    if (approval > 0) return { disposal: `pass${approval}`, to: approval < 5 ? [this.#someone()] : undefined };
    if (status === 'review')
      return this.#random() < 0.3 ? { disposal: 'toCountersign', to: this.#several(3) } : { disposal: 'toSign' };
    const usual: Record<string, string> = {
      ...{ manager: 'managerOk', finance: 'financeOk', legal: 'legalOk', legalSign: 'legalSigned' },
      ...{ network: 'networkOk', decide: 'approve', countersign: 'agree', sign: 'approve', register: 'issue' },
      ...{ vote: 'aye', comment: 'commented', summarise: 'close' },
    };
    return { disposal: usual[status] };
  }

  /** A document that is `leftRunning` stops part of the way. */
  begin(year: number, leftRunning: boolean): Story {
    const actor = this.#someone();
    const grade = this.#random();
    const start: Order = {
      actor,
      action: 'start',
      title: `关于${this.#pick(DEEDS)}${year}年${this.#pick(MATTERS)}的请示（${this.begun}）`,
      urgency: grade < 0.01 ? 'critical' : grade < 0.1 ? 'urgent' : 'normal',
      secrecy: this.#random() < 0.02 ? 1 : 0,
      ...this.#opening(actor),
    };
    this.begun++;
    return this.#tell(start, leftRunning);
  }

  *#tell(start: Order, leftRunning: boolean): Story {
    let answer = yield start;
    const { instance } = answer;
    if (this.#random() < 0.15) {
      const readers = this.#several(3);
      yield { actor: start.actor, action: 'circulate', instance, to: readers };
      for (const actor of readers) if (this.#random() < 0.8) yield { actor, action: 'read', instance };
    }
    if (!leftRunning && this.#random() < 0.01) {
      yield { actor: ADMIN, action: 'void', instance, opinion: '重复提交。' };
      return;
    }
    const length = start.flow === 'approval-5' ? 5 : start.flow === 'outgoing' ? 3 : 1;
    let sends = leftRunning ? Math.floor(this.#random() * length) : Number.POSITIVE_INFINITY;
    for (let [next] = answer.todo; next && sends-- > 0; [next] = answer.todo) {
      const { person: actor, item, status } = next;
      answer = yield { actor, action: 'send', instance, item, opinion: this.#pick(OPINIONS), ...this.#sending(status) };
    }
  }
}
