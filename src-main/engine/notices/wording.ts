import type { Words } from '../../core/words.ts';
import type { Happening } from './schema.ts';

/** One sentence. `title` is absent for a secret document, and `sender` for what the engine did by itself. */
export function wordingOf({ event, state }: Pick<Happening, 'event' | 'state'>, title?: string, sender = ''): Words {
  const zh = title ? `《${title}》` : '一份文件';
  const en = title ? `“${title}”` : 'a document';
  switch (event) {
    case 'work':
      return { zh: `您有新的待办：${zh}。`, en: `New work for you: ${en}.` };
    case 'urge':
      return {
        zh: `${sender}催您尽快办理${title ? zh : '一份待办文件'}。`,
        en: `${sender || 'Someone'} asks you to deal with ${en} soon.`,
      };
    case 'deadline':
      return { zh: `请留意${zh}的办理期限。`, en: `Mind the deadline of ${en}.` };
    case 'end':
      return state === 'voided'
        ? { zh: `您发起的${zh}已作废。`, en: `Voided: ${en} that you started.` }
        : { zh: `您发起的${zh}已办结。`, en: `Completed: ${en} that you started.` };
  }
}

export const TRIAL_WORDING: Words = { zh: '这是一条来自流转的测试消息。', en: 'This is a test message from Liuzhuan.' };
