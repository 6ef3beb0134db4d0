import type { Words } from '../core/words.ts';

/** All that is audited besides commands. Nothing can be audited that has no name here. */
export const AUDIT_ACTIONS = {
  calendar: { en: 'Change the calendar', zh: '修改工作日历' },
  'capture.answer': { en: 'Answer a captured call', zh: '答复截留的调用' },
  deploy: { en: 'Deploy', zh: '部署' },
  directory: { en: 'Change the directory', zh: '修改组织与人员' },
  'directory.export': { en: 'Export the staff list', zh: '导出人员名册' },
  'draft.remove': { en: 'Discard a draft flow', zh: '放弃流程草稿' },
  'endpoint.remove': { en: 'Remove an endpoint', zh: '删除端点' },
  'endpoint.save': { en: 'Save an endpoint', zh: '保存端点' },
  'fault.off': { en: 'Switch a fault off', zh: '关闭故障演练' },
  'fault.on': { en: 'Switch a fault on', zh: '开启故障演练' },
  'files.purge': { en: 'Purge files', zh: '清理文件' },
  'files.repair': { en: 'Repair files', zh: '修复文件' },
  'gateway.remove': { en: 'Remove the text gateway', zh: '删除短信网关' },
  'gateway.save': { en: 'Set the text gateway', zh: '设置短信网关' },
  'instance.copy': { en: 'Copy to the stepper', zh: '复制到试运行' },
  'instance.retry': { en: 'Retry or release', zh: '重试或放行' },
  'instances.export': { en: 'Export instances', zh: '导出实例' },
  'link.issue': { en: 'Issue a sign-in link', zh: '签发登录链接' },
  'load.start': { en: 'Start a load test', zh: '启动压力生成器' },
  'notices.remove': { en: 'Stop notices', zh: '停用通知' },
  'notices.save': { en: 'Set up notices', zh: '设置通知' },
  'notices.test': { en: 'Send a test notice', zh: '发送测试消息' },
  'osworkflow.import': { en: 'Import OSWorkflow data', zh: '导入 OSWorkflow 数据' },
  pack: { en: 'Pack', zh: '打包' },
  'password.change': { en: 'Change a password', zh: '修改密码' },
  'password.link': { en: 'Issue a password link', zh: '签发密码设置链接' },
  'password.set': { en: 'Set a password', zh: '设置密码' },
  publish: { en: 'Publish', zh: '发布流程' },
  'queue.discard': { en: 'Discard queue entries', zh: '丢弃队列消息' },
  'queue.edit': { en: 'Edit a queued command', zh: '修改队列中的命令' },
  'queue.retry': { en: 'Retry queue entries', zh: '重试队列消息' },
  'reconcile.apply': { en: 'Apply a reconciliation', zh: '对账补录与核定' },
  'reconcile.export': { en: 'Export a reconciliation', zh: '导出对账结果' },
  'reconcile.resubmit': { en: 'Resubmit failed tasks', zh: '对账重新提交' },
  retired: { en: 'Retire or resume a flow', zh: '停用或启用流程' },
  'scenarios.save': { en: "Change a flow's scenarios", zh: '修改流程的场景' },
  series: { en: 'Change a number series', zh: '修改文号序列' },
  'session.remove': { en: 'End a sign-in', zh: '结束登录' },
  settings: { en: 'Change settings', zh: '修改设置' },
  'template.remove': { en: 'Remove a template', zh: '删除模板' },
  'template.save': { en: 'Save a template', zh: '保存模板' },
  'token.create': { en: 'Create a token', zh: '创建令牌' },
  'token.revoke': { en: 'Revoke a token', zh: '吊销令牌' },
  'webhook.remove': { en: 'Remove a webhook', zh: '删除 Webhook' },
  'webhook.save': { en: 'Save a webhook', zh: '保存 Webhook' },
  'workspace.backup': { en: 'Back up the workspace', zh: '备份工作区' },
  'workspace.restore': { en: 'Restore from a backup', zh: '从备份恢复' },
} satisfies Record<string, Words>;

export type AuditAction = keyof typeof AUDIT_ACTIONS;

/** The kinds of entry that are audited as `KIND.VERB`. */
export type AuditedKind<Verb extends string, Action = AuditAction> = Action extends `${infer Kind}.${Verb}`
  ? Kind
  : never;
