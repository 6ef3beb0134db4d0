import { ledInChinese } from '../core/foreign-errors.ts';
import { Unavailable } from '../engine/answer.ts';
import { DatabaseAway } from '../store/dialects/dialect.ts';
import { errorCode } from '../store/durable.ts';
import { type ApiError, explain, failure } from './errors.ts';
import type { Services } from './services.ts';

const CANNOT_WRITE_NOW = /^(ENOSPC|EDQUOT|EFBIG|SQLITE_(FULL|BUSY|IOERR))/;

/** What the caller is told. The cause of a fault goes to the log only. */
export function explainOrLog(error: unknown, services: Services): ApiError {
  if (error instanceof Unavailable || error instanceof DatabaseAway) {
    return failure(
      'unavailable',
      `The engine cannot take this now (${error.message}). Send it again later, with the same id.`,
      `引擎暂时无法受理：${ledInChinese(error.message)}。请稍后用同一编号重发。`,
    );
  }
  const known = explain(error);
  if (known) return known;
  services.engine.events.emit('fault', error);
  const code = errorCode(error);
  if (!CANNOT_WRITE_NOW.test(`${code}`))
    return failure('internal', 'The engine failed. Its log has the cause.', '引擎出错，原因见日志。');
  return failure(
    'unavailable',
    `The workspace cannot be written now (${code}). Check its free space, and that no other program has locked its database, then try again.`,
    `工作区暂时无法写入（${code}）。请检查剩余空间，确认没有其他程序锁定数据库，然后重试。`,
  );
}
