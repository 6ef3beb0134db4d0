import { type Words, wordsOf } from '../core/words.ts';

const WORDS = {
  'not-a-workspace': (dir) => ({
    en: `${dir} is not a workspace. Choose another folder, or make one there with "liuzhuan init".`,
    zh: `${dir} 不是工作区。请选择其他文件夹，或用 "liuzhuan init" 在此新建。`,
  }),
  exists: (dir) => ({
    en: `${dir} already holds a workspace. Open it, or choose another folder.`,
    zh: `${dir} 中已有工作区。请直接打开，或选择其他文件夹。`,
  }),
  locked: (dir) => ({
    en: `The workspace ${dir} is open in another engine. Use that one, or close it first.`,
    zh: `工作区 ${dir} 已被另一个引擎打开。请使用该引擎，或先将其关闭。`,
  }),
  newer: (dir) => ({
    en: `The workspace ${dir} was written by a newer version of Liuzhuan, and was left untouched. Upgrade to open it.`,
    zh: `工作区 ${dir} 由更新版本的流转写入，未作任何改动。请升级后再打开。`,
  }),
  older: (dir) => ({
    en: `The workspace ${dir} is from an older version of Liuzhuan. Open it once to bring it up to date.`,
    zh: `工作区 ${dir} 来自旧版本的流转。请先打开一次以完成升级。`,
  }),
  damaged: (dir, cause) => ({
    en: `The database of the workspace ${dir} is damaged (${cause}), and was left untouched. Restore it from a backup.`,
    zh: `工作区 ${dir} 的数据库已损坏：${cause}。未作任何改动。请从备份恢复。`,
  }),
  'bad-settings': (dir, cause) => ({
    en: `The settings of the workspace ${dir} cannot be used: ${cause}`,
    zh: `工作区 ${dir} 的设置无法使用：${cause}`,
  }),
  'zone-in-use': (dir, folder) => ({
    en: `${folder} holds files. Close the workspace, move the folder, then name its new place in ${dir}/workspace.json.`,
    zh: `${folder} 中已有文件。请先关闭工作区并移动该文件夹，再在 ${dir}/workspace.json 中写明新位置。`,
  }),
  'zone-taken': (dir, folder) => ({
    en: `${folder} holds files, and a workspace in ${dir} needs that folder for its own. Choose another folder.`,
    zh: `${folder} 中已有文件，而建在 ${dir} 的工作区需要独占该文件夹。请选择其他文件夹。`,
  }),
  upkeep: (dir) => ({
    en: `The workspace ${dir} is being backed up, purged or repaired. Try again when that has finished.`,
    zh: `工作区 ${dir} 正在备份、清理或修复，请稍后再试。`,
  }),
  'not-empty': (dir) => ({
    en: `${dir} is not a new or empty folder outside the one being copied. Choose another.`,
    zh: `${dir} 不是新的或空的文件夹，或位于要复制的文件夹之内。请另选一个。`,
  }),
  'not-a-backup': (dir) => ({
    en: `${dir} is not a finished backup: it has no backup.json.`,
    zh: `${dir} 不是完整的备份：其中没有 backup.json。`,
  }),
  inaccessible: (dir, cause) => ({
    en: `The workspace ${dir} cannot be read or written (${cause}). Check its permissions and the free space.`,
    zh: `无法读写工作区 ${dir}：${cause}。请检查权限和剩余空间。`,
  }),
  'bad-address': (_, cause) => ({
    en: `The database's address cannot be used: ${cause}.`,
    zh: `数据库地址无法使用：${cause}。`,
  }),
  unreachable: (url, cause) => ({
    en: `The database ${url} cannot be reached (${cause}). Check the server and the password: give that in Connections, or in LIUZHUAN_DATABASE_PASSWORD.`,
    zh: `无法连接数据库 ${url}：${cause}。请检查服务器和密码：密码可在“连接管理”中输入，或由 LIUZHUAN_DATABASE_PASSWORD 提供。`,
  }),
  'database-in-use': (url) => ({
    en: `The database ${url} already holds a workspace. Open that workspace's folder, or choose an empty database.`,
    zh: `数据库 ${url} 中已有工作区。请打开该工作区的文件夹，或选择一个空数据库。`,
  }),
  'database-empty': (url) => ({
    en: `The database ${url} holds no workspace. Check "database" in workspace.json.`,
    zh: `数据库 ${url} 中没有工作区。请检查 workspace.json 中的 "database"。`,
  }),
  'database-refused': (url, cause) => ({
    en: `The database ${url} refused the work (${cause}), and is as it was.`,
    zh: `数据库 ${url} 拒绝了操作：${cause}。数据保持原样。`,
  }),
  'on-server': (dir) => ({
    en: `The workspace ${dir} is on a database server, and this is only for one in SQLite.`,
    zh: `工作区 ${dir} 使用数据库服务器，此操作仅适用于 SQLite 工作区。`,
  }),
  'migration-failed': (dir, cause) => ({
    en: `The workspace ${dir} could not be brought up to date (${cause}), and is as it was.`,
    zh: `工作区 ${dir} 升级失败：${cause}。数据保持原样。`,
  }),
} satisfies Record<string, (dir: string, cause: string) => Words>;

export type WorkspaceErrorCode = keyof typeof WORDS;

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Why a workspace cannot be opened or made. */
export class WorkspaceError extends Error {
  readonly code: WorkspaceErrorCode;
  readonly words: Words;

  constructor(code: WorkspaceErrorCode, dir: string, cause?: unknown) {
    const { en, zh } = wordsOf(cause);
    const words = { en: WORDS[code](dir, en).en, zh: WORDS[code](dir, zh).zh };
    super(words.en, { cause });
    this.name = 'WorkspaceError';
    this.code = code;
    this.words = words;
  }
}
