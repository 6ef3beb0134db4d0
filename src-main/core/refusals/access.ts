import type { Words } from '../words.ts';
import type { Catalogue } from './catalogue.ts';

/** The command names something wrong, or its actor may not send it. */
export const accessMessages = {
  'missing-key': (key: string) => [
    `This action needs "${key}". Add it and send again.`,
    `此操作需要“${key}”，请补充后重试。`,
  ],
  'unexpected-key': (key: string, action: string) => [
    `"${action}" does not take "${key}" here. Leave it out.`,
    `此处的“${action}”不接受“${key}”，请去掉后重试。`,
  ],
  'limit-exceeded': (what: Words, limit: number) => [
    `${what.en} is limited to ${limit}. Send less at once.`,
    `${what.zh}的上限是 ${limit}，请减少后重试。`,
  ],
  'unknown-instance': (id: string) => [
    `There is no document "${id}". Check its id.`,
    `找不到文件“${id}”，请核对编号。`,
  ],
  'unknown-flow': (key: string) => [
    `The flow "${key}" is not published. Publish it first.`,
    `流程“${key}”尚未发布，请先发布。`,
  ],
  'unknown-status': (key: string) => [
    `The flow has no status "${key}". Check its key.`,
    `流程中没有状态“${key}”，请核对。`,
  ],
  'unknown-person': (id: string) => [
    `"${id}" is not in the directory. Check the id.`,
    `通讯录中没有“${id}”，请核对工号。`,
  ],
  'unknown-post': (name: string, post: string) => [
    `${name} has no post in "${post}". Choose one of their posts.`,
    `${name}在“${post}”没有任职，请选择其现有岗位。`,
  ],
  'unknown-attachment': (id: string) => [
    `The attachment "${id}" is gone, or has been replaced. Reload the document.`,
    `附件“${id}”已被删除或替换，请刷新文件。`,
  ],
  'unknown-content': (name: string) => [
    `"${name}" has not been uploaded. Upload it again.`,
    `“${name}”尚未上传，请重新上传。`,
  ],
  inactive: (name: string) => [`${name} is inactive. Choose someone else.`, `${name}已停用，请另选他人。`],
  'no-clearance': (name: string) => [
    `${name} is not cleared for this document's secrecy. Choose someone who is.`,
    `${name}的密级低于本文件，请另选具备相应密级的人员。`,
  ],
  'not-a-starter': (flow: string) => [
    `You may not start "${flow}". Ask its designer who may.`,
    `你无权发起“${flow}”，请向流程管理员咨询。`,
  ],
  'flow-retired': (flow: string) => [
    `"${flow}" has been retired, so it cannot be started. Ask its designer what replaces it.`,
    `“${flow}”已停用，不能再发起。请向流程管理员咨询替代流程。`,
  ],
  'business-key-taken': (key: string, holder: string) => [
    `The business key "${key}" belongs to document ${holder}. Use that one, or void it first.`,
    `业务主键“${key}”已被文件 ${holder} 使用，请继续办理该文件或先将其作废。`,
  ],
  'not-holder': () => ['You hold no work item here. Reload your to-do list.', '你在此没有待办，请刷新待办列表。'],
  'already-handled': (name: string) => [
    `${name} has already handled this work item. Reload your to-do list.`,
    `该待办已由${name}处理，请刷新待办列表。`,
  ],
  claimed: (name: string) => [
    `${name} has claimed this. Ask them to release it.`,
    `${name}已认领此件，如需办理请其释放。`,
  ],
  ambiguous: (key: string) => [`More than one place fits. Say which with "${key}".`, `有多处符合，请用“${key}”指明。`],
  'not-open': (status: string) => [
    `The document is not at "${status}". Reload it.`,
    `文件当前不在“${status}”，请刷新。`,
  ],
  'reply-only': () => [
    'An assistant or a delegate can only save, circulate and reply. Reply with your opinion.',
    '协办人和受托人只能保存、传阅和回复，请回复意见。',
  ],
  'admin-only': () => ['Only an admin can do this. Ask one.', '只有管理员可以执行此操作，请联系管理员。'],
  'not-permitted': (who: Words) => [
    `Only ${who.en} can do this. Ask them.`,
    `只有${who.zh}可以执行此操作，请与其联系。`,
  ],
  forbidden: (status: string) => [
    `The flow forbids this at "${status}". Ask an admin if it must be done.`,
    `流程禁止在“${status}”执行此操作，如确有需要请联系管理员。`,
  ],
  ended: () => ['This document has ended. Start a new one.', '文件已办结或作废，请另行发起。'],
  suspended: () => ['This document is suspended. Ask an admin to resume it.', '文件已挂起，请联系管理员恢复。'],
  'not-suspended': () => ['This document is not suspended. Reload it.', '文件并未挂起，请刷新。'],
  parked: () => [
    'Its parent document was returned for changes. Wait until it comes back.',
    '主文件已退回修改，请等待其返回后再办理。',
  ],
  'visit-gone': () => ['The document has moved on; nothing needs doing.', '文件已流转，无需处理。'],
  'invalid-fields': (causes: Words) => [`Correct the form: ${causes.en}.`, `请更正表单：${causes.zh}。`],
  'field-required': (causes: Words) => [`Fill in the form: ${causes.en}.`, `请补全表单：${causes.zh}。`],
  'field-not-editable': (causes: Words) => [
    `Leave these as they are: ${causes.en}.`,
    `请勿修改以下内容：${causes.zh}。`,
  ],
  'field-changed': (causes: Words) => [`Reload before saving: ${causes.en}.`, `请刷新后再保存：${causes.zh}。`],
  'attachment-locked': (name: string) => [
    `"${name}" cannot be changed at this status. Add a new file, or return the document.`,
    `“${name}”在此环节不能改动，请另行添加附件或回退文件。`,
  ],
  'unknown-kind': (kind: string, choices: string) => [
    `"${kind}" is not a kind of attachment that can be added here. Choose one of: ${choices || '(none)'}.`,
    `此处不能添加“${kind}”类附件，可选：${choices || '（无）'}。`,
  ],
  'attachment-required': (kind: string) => [`Attach a file of the kind "${kind}".`, `请上传“${kind}”类附件。`],
  'awaiting-files': () => [
    'Its attachments are still being made from their templates. Try again in a moment, or ask an admin.',
    '正在根据模板生成附件，请稍后重试，或联系管理员。',
  ],
} satisfies Catalogue;
