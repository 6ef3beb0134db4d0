import { own } from '../../../core/names.ts';
import type { Language, Words } from '../../../core/words.ts';
import type { Settings } from '../../../store/settings.ts';

/** A code that has no words stands for itself. */
export const say = (words: Record<string, Words>, code: string, language: Language): string =>
  own(words, code)?.[language] ?? code;

export const sayList = (parts: string[], language: Language): string => parts.join(language === 'zh' ? '、' : ', ');

export const CREDENTIALS = {
  system: { en: 'System', zh: '系统' },
  window: { en: 'Desktop window', zh: '桌面窗口' },
  session: { en: 'Browser', zh: '浏览器' },
  token: { en: 'Token', zh: '令牌' },
  link: { en: 'Password link', zh: '密码设置链接' },
  'command-line': { en: 'Command line', zh: '命令行' },
  'load-generator': { en: 'Load generator', zh: '压力生成器' },
  edited: { en: 'Edited by', zh: '修改人' },
} satisfies Record<string, Words>;

/** The subjects that are codes. */
export const SUBJECTS = {
  '+': { en: 'Retired:', zh: '停用' },
  '-': { en: 'Resumed:', zh: '启用' },
  several: { en: 'Order and placing', zh: '顺序与归属' },
  text: { en: 'Text message', zh: '短信' },
  email: { en: 'E-mail', zh: '电子邮件' },
  webhook: { en: 'Webhook', zh: 'Webhook' },
  database: { en: 'Database busy', zh: '数据库繁忙' },
  zones: { en: 'Zone unwritable', zh: '文件区不可写' },
  gateway: { en: 'Gateway down', zh: '网关故障' },
} satisfies Record<string, Words>;

export const ROLES = {
  service: { en: 'Service', zh: '业务系统' },
  designer: { en: 'Designer', zh: '流程设计' },
  admin: { en: 'Admin', zh: '管理员' },
} satisfies Record<string, Words>;

export const SETTINGS = {
  name: { en: 'name', zh: '名称' },
  mode: { en: 'purpose', zh: '用途' },
  owner: { en: 'owner', zh: '所有者' },
  admins: { en: 'admins', zh: '管理员' },
  designers: { en: 'designers', zh: '流程设计者' },
  timeZone: { en: 'time zone', zh: '时区' },
  maxSpoolBytes: { en: 'spool size', zh: '暂存上限' },
  zones: { en: 'file zones', zh: '文件区位置' },
  errorQueues: { en: 'error queues', zh: '错误队列' },
  pausedLanes: { en: 'paused lanes', zh: '暂停的通道' },
  purgeAfterDays: { en: 'days before a purge', zh: '清理期限' },
  maxFileBytes: { en: 'largest file', zh: '文件大小上限' },
} satisfies Record<Exclude<keyof Settings, 'format' | 'sample' | 'database'>, Words>;

export const LABELS = {
  reason: { en: 'Reason', zh: '原因' },
  changed: { en: 'Changed', zh: '修改了' },
  signedOffBy: { en: 'Signed off by', zh: '批准人' },
  source: { en: 'From', zh: '来自' },
  versions: { en: 'Versions', zh: '版本' },
  sha256: { en: 'SHA-256', zh: 'SHA-256' },
  role: { en: 'Rights', zh: '权限' },
  entries: { en: 'Entries', zh: '消息数' },
  files: { en: 'Files', zh: '文件数' },
  size: { en: 'Size', zh: '大小' },
  damaged: { en: 'Damaged', zh: '已损坏' },
  takenAt: { en: 'Backup of', zh: '备份时间' },
  instances: { en: 'Instances', zh: '实例数' },
  freed: { en: 'Freed', zh: '腾出' },
  rows: { en: 'Rows', zh: '行数' },
  skipped: { en: 'Skipped', zh: '跳过' },
  format: { en: 'Format', zh: '格式' },
  from: { en: 'From', zh: '开始时间' },
  to: { en: 'Until', zh: '结束时间' },
  restored: { en: 'Put back', zh: '已取回' },
  setAside: { en: 'Set aside', zh: '移到一旁' },
  seconds: { en: 'Seconds', zh: '秒数' },
  rate: { en: 'Documents a second', zh: '每秒份数' },
} satisfies Record<string, Words>;
