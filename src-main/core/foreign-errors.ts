import type { Words } from './words.ts';

/** By the file system's codes. */
export const FILE_TROUBLES: [codes: string[], Words][] = [
  [['ENOSPC', 'EDQUOT'], { en: 'the disk is full', zh: '磁盘空间不足' }],
  [['EBUSY', 'ETXTBSY'], { en: 'another program has it open', zh: '文件正被其他程序占用' }],
  [['EACCES', 'EPERM'], { en: 'it is locked, or permission is denied', zh: '文件被锁定或没有权限' }],
  [['EROFS'], { en: 'the disk is read-only', zh: '磁盘为只读' }],
  [['ENOENT'], { en: 'a file, folder or share is missing', zh: '文件、文件夹或共享不存在' }],
  [['ENOTDIR', 'EISDIR', 'EEXIST'], { en: 'something else has its place', zh: '该位置被其他文件或文件夹占用' }],
  [['ESTALE', 'ETIMEDOUT', 'EHOSTDOWN', 'ENOTCONN'], { en: 'the share does not answer', zh: '共享没有响应' }],
];

/** By the text, since a code does not survive a thread's boundary or a driver's wrapping. The first that fits. */
const CAUSES: [said: RegExp, zh: string][] = [
  ...FILE_TROUBLES.map(([codes, { zh }]): [RegExp, string] => [new RegExp(`\\b(${codes.join('|')}): `), zh]),
  [/ECONNREFUSED|Could not connect/, '连接被拒绝，服务可能没有启动，或端口有误'],
  [/ENOTFOUND|EAI_AGAIN/, '找不到这个主机名'],
  [/EHOSTUNREACH|ENETUNREACH/, '网络不通'],
  [/certificate/i, '对方的证书未通过验证'],
  [/\b(SSL|TLS|STARTTLS)\b/, '无法建立加密连接，请核对加密方式'],
  [/authentication failed|login failed|invalid login|password must be/i, '用户名或密码不正确'],
  [/database ".*" does not exist|cannot open database/i, '服务器上没有这个数据库'],
  [/unable to open database file/, '数据库文件不存在，或无法打开'],
  [/no such (table|column)|(relation|column) .* does not exist|invalid (object|column) name/i, '缺少所需的表或列'],
  [/permission (was )?denied|readonly database|read-only transaction/i, '没有权限'],
  [/too many (clients|connections)/i, '数据库的连接数已满'],
  [/database (table )?is locked|deadlock|lock (request )?time ?out/i, '数据库正被其他操作锁定'],
  [/disk is full|no space left/i, '磁盘空间不足'],
  [/disk I\/O error|\bEIO\b/, '磁盘读写出错'],
  [/disk image is malformed|file is not a database/, '文件已损坏，或不是数据库'],
  [/ETIMEDOUT|time(d )?out|never received|Failed to connect to .* in \d+ms/i, '等待应答超时'],
  [
    /ECONNRESET|EPIPE|other side closed|terminating connection|connection (was )?(terminated|closed|lost)/i,
    '连接已中断',
  ],
  [/it is (not running|closing)/, '引擎没有运行，或正在关闭'],
];

/** What the system or a driver said, led by its cause in Chinese where that is known. */
export function ledInChinese(said: string): string {
  const cause = CAUSES.find(([pattern]) => pattern.test(said))?.[1];
  return cause ? `${cause}（${said}）` : said;
}
