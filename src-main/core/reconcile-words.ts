import type { Words } from './words.ts';

const words = (en: string, zh: string): Words => ({ en, zh });

/** For the reconciliation screen, its export and the command line alike. */
export const RECONCILE_WORDS = {
  operation: {
    1: words('Start', '发起'),
    2: words('Send', '发送'),
    3: words('Withdraw', '撤回'),
    4: words('Return', '回退'),
    5: words('Void', '作废'),
    6: words('Cancel', '作废活动'),
  },
  state: {
    0: words('Normal', '正常'),
    1: words('Failed', '失败'),
    2: words('Unknown', '未知'),
    3: words('Resubmitted', '已重新提交'),
  },
  engine: {
    applied: words('Applied', '已执行'),
    refused: words('Refused', '已拒绝'),
    abandoned: words('Abandoned', '已放弃'),
    queued: words('Queued', '排队中'),
    spooled: words('Spooled', '已暂存'),
    dead: words('Dead letter', '死信'),
    unanswered: words('No answer', '无应答'),
    unseen: words('Never seen', '未收到'),
  },
  finding: {
    add: words('To add', '待补录'),
    update: words('To update', '待更新'),
    settle: words('To settle', '待核定'),
    waiting: words('In the queues', '仍在队列'),
    mismatch: words('Mismatch', '不一致'),
    failed: words('To resubmit', '待重新提交'),
    agreed: words('Agreed', '一致'),
  },
};
