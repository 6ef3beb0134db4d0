import type { Words } from '../words.ts';
import type { Catalogue } from './catalogue.ts';

/** What stands in the way of one particular action. */
export const actionMessages = {
  'not-a-return-target': (status: string, choices: string) => [
    `"${status}" is not on the path that led here. Return to one of: ${choices || '(none)'}.`,
    `“${status}”不在本文件已经过的路径上，可回退至：${choices || '（无）'}。`,
  ],
  'routing-changed': (fields: string) => [
    `${fields} decided the route and has changed. Send it with a disposal, the usual way.`,
    `${fields}影响流转路径且已被修改，请选择处理方式按正常路径推送。`,
  ],
  'nothing-to-withdraw': () => [
    'You have no send here to withdraw. Reload the document.',
    '你在此没有可撤回的推送，请刷新文件。',
  ],
  'too-late': () => [
    'The document has been acted on since. Ask its holder to return it.',
    '文件此后已被办理，请联系当前办理人回退。',
  ],
  'same-people-only': () => [
    'A returned document can be resent only to the same people. Resend without choosing.',
    '回退的文件只能重发给原办理人，请勿另行选人。',
  ],
  'nobody-to-urge': () => [
    'Nobody else holds this document, so there is no one to urge.',
    '当前没有其他办理人，无需催办。',
  ],
  'no-unread-mail': () => [
    'You have no unread mail about this document. Reload your mail.',
    '你没有此文件的未读邮件，请刷新。',
  ],
  'nothing-to-reply': () => [
    'Only an assistant or a delegate replies. Send it with a disposal.',
    '只有协办人或受托人需要回复，请选择处理方式推送。',
  ],
  'wrong-mode': (status: string) => [
    `The way "${status}" is handled does not allow this. Choose another action.`,
    `“${status}”的办理方式不支持此操作，请选择其他操作。`,
  ],
  'one-person': () => ['Choose exactly one other person.', '请选择一位其他人员。'],
  'has-seat': (name: string) => [
    `${name} already has a part here. Choose someone else.`,
    `${name}已在此环节中，请另选他人。`,
  ],
  'no-seat': (name: string) => [
    `${name} has no seat here, or has already sent. Reload the document.`,
    `${name}不在此环节中或已办理，请刷新文件。`,
  ],
  'last-seat': () => [
    'The lead and the last original seat cannot be removed. Transfer it instead.',
    '主办人和最后一位原办理人不能减签，请改用转办。',
  ],
  'not-claimed': () => ['You have not claimed this. Reload the document.', '你并未认领此件，请刷新文件。'],
  'last-branch': () => [
    'No other branch or child would be left. Jump or void the document instead.',
    '作废后将不剩其他分支或子流程，请改用跳转或作废文件。',
  ],
  'bad-jump': (status: string, cause: Words) => [
    `"${status}" ${cause.en}. Choose another status.`,
    `“${status}”${cause.zh}，请选择其他状态。`,
  ],
  numbered: (number: string) => [
    `It has the number ${number}. Ask an admin to void it.`,
    `文件已编号（${number}），请联系管理员作废。`,
  ],
  'awaited-child': () => [
    'Its parent is waiting for it. Cancel it from the parent, or void the parent.',
    '主文件正在等待此子流程，请在主文件中作废该活动，或作废主文件。',
  ],
  'holder-not-cleared': (names: string) => [
    `${names} would hold a document above their clearance. Transfer or remove them first.`,
    `${names}的密级低于本文件，请先转办或减签。`,
  ],
  'not-ended': () => ['This document has not ended. Jump it instead.', '文件尚未结束，请改用跳转。'],
  'no-deadline': (status: string) => [
    `"${status}" has no deadline, or the new one is in the past. Choose a later time.`,
    `“${status}”没有时限，或新时限早于当前时间，请重新选择。`,
  ],
  'held-after-downtime': () => [
    'The deadline passed while the engine was down. Retry this to release it, or extend the deadline.',
    '时限在引擎停机期间到期，已暂缓处理。重试即可放行，也可以延期。',
  ],
  'cannot-migrate': (cause: Words) => [
    `${cause.en}. Map it otherwise, or let it finish where it is.`,
    `${cause.zh}，请调整状态映射，或让其在原版本办结。`,
  ],
} satisfies Catalogue;
