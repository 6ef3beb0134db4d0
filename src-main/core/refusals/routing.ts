import type { Words } from '../words.ts';
import type { Catalogue } from './catalogue.ts';

/** The document cannot go where the command sends it. */
export const routingMessages = {
  'disposal-required': () => ['Choose a disposal.', '请选择处理方式。'],
  'unknown-disposal': (key: string, status: string, choices: string) => [
    `"${key}" does not leave "${status}". Choose one of: ${choices}.`,
    `“${status}”没有处理方式“${key}”，可选：${choices}。`,
  ],
  'disposal-unavailable': (name: string, when: string) => [
    `"${name}" is offered only while ${when}. Choose another disposal.`,
    `“${name}”仅在满足 ${when} 时可用，请选择其他处理方式。`,
  ],
  'disposal-not-allowed': (name: string) => [
    `You may not take "${name}". Choose another disposal.`,
    `你无权选择“${name}”，请选择其他处理方式。`,
  ],
  'opinion-required': (name: string) => [`"${name}" needs an opinion. Write one.`, `“${name}”必须填写意见。`],
  'awaiting-assistants': (names: string) => [
    `Wait for ${names} to reply, or remove them.`,
    `请等待${names}回复协办意见，或将其减签。`,
  ],
  'awaiting-readers': (count: number) => [
    `${count} of the readers you are waiting for have not read it yet. Send it once they have.`,
    `尚有 ${count} 位传阅人未阅，请待其阅毕后再推送。`,
  ],
  'condition-error': (expression: string, where: string) => [
    `The condition "${expression}" of "${where}" is neither true nor false. Fill in the fields that it reads, or have the flow mended.`,
    `“${where}”的条件“${expression}”得不出真或假，请填写其用到的字段，或请流程管理员修正。`,
  ],
  'no-route': (status: string) => [
    `No way out of "${status}" fits this document. Check its fields, or have the flow mended.`,
    `“${status}”没有适用于本文件的去向，请核对字段，或请流程管理员修正。`,
  ],
  nobody: (status: string) => [
    `Nobody can handle "${status}". Ask an admin to check its handlers and the directory.`,
    `“${status}”没有可办理的人员，请联系管理员检查办理人规则和通讯录。`,
  ],
  'empty-choice': () => ['Choose at least one person.', '请至少选择一人。'],
  'not-a-candidate': (name: string, status: string) => [
    `${name} is not a candidate for "${status}". Choose among its candidates.`,
    `${name}不是“${status}”的候选人，请在候选人中选择。`,
  ],
  'choice-forbidden': (status: string) => [
    `"${status}" goes to all its candidates. Send without choosing.`,
    `“${status}”须发给全部候选人，请勿另行选人。`,
  ],
  'choice-unused': (key: string) => [
    `This disposal reaches no status that takes "${key}". Send without it.`,
    `此处理方式的去向不需要“${key}”，请去掉后重试。`,
  ],
  'choice-needs-map': (status: string) => [
    `"${status}" opens several statuses. Give "to" as a map by status key.`,
    `“${status}”会同时开启多个状态，请按状态分别选人。`,
  ],
  'one-lead': (status: string) => [
    `"${status}" has exactly one lead. Choose one.`,
    `“${status}”只能有一位主办人，请选择一人。`,
  ],
  'starter-excluded': (name: string) => [
    `${name} started this document and is not a candidate here. Choose someone else.`,
    `${name}是本文件的发起人且不在此环节的候选人之列，请另选他人。`,
  ],
  'no-clerk': (unit: string) => [
    `${unit} has no active, cleared clerk or head to receive this. Ask an admin to name one.`,
    `${unit}没有在职且具备相应密级的收文员或负责人，请联系管理员指定。`,
  ],
  'automatic-loop': (statuses: string, limit: number) => [
    `The document passed ${limit} statuses without reaching a person, going round ${statuses}. Have the flow mended.`,
    `文件连续经过 ${limit} 个状态仍未到达办理人，在 ${statuses} 之间循环，请流程管理员修正。`,
  ],
  'broken-flow': (cause: Words) => [`${cause.en} Have the flow mended.`, `${cause.zh}请流程管理员修正。`],
} satisfies Catalogue;
