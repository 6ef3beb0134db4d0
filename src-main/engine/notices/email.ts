import { addAbortListener } from 'node:events';
import { prefixed, WordedError } from '../../core/words.ts';
import type { Delivery } from '../effects.ts';
import { addressSchema, type Email } from './schema.ts';

export interface Letter {
  to: { name: string; address: string };
  /** The sender's name. */
  from: string;
  subject: string;
  text: string;
}

/** Plain text only, so that nothing a user typed can become markup. */
export async function sendEmail(server: Email, letter: Letter, { key, signal }: Delivery): Promise<void> {
  if (!addressSchema.safeParse(letter.to.address).success)
    throw new WordedError(
      'The directory has no valid e-mail address for this person',
      '组织与人员中没有此人的有效邮箱',
    );
  const { createTransport } = await import('nodemailer');
  const { host, port, security, user, password, from } = server;
  const limit = Math.round(server.timeLimit * 1000);
  const transport = createTransport({
    ...{ host, port, auth: user ? { user, pass: password } : undefined },
    ...{ secure: security === 'tls', requireTLS: security === 'starttls', ignoreTLS: security === 'none' },
    ...{ dnsTimeout: limit, connectionTimeout: limit, greetingTimeout: limit, socketTimeout: limit },
  });
  const stopped = Promise.withResolvers<never>();
  const listener = addAbortListener(signal, () => stopped.reject(signal.reason));
  try {
    await Promise.race([
      stopped.promise,
      transport.sendMail({
        ...letter,
        from: { name: letter.from, address: from },
        messageId: `<${key}@${from.split('@')[1]}>`,
        headers: { 'Auto-Submitted': 'auto-generated' },
      }),
    ]);
  } catch (error) {
    const { responseCode } = error as { responseCode?: number };
    const [en, zh] = responseCode
      ? [`answered ${responseCode}`, `返回了 ${responseCode}`]
      : ['could not be used', '无法使用'];
    throw prefixed(`The mail server ${en}: `, `邮件服务器${zh}：`, error);
  } finally {
    listener[Symbol.dispose]();
    transport.close();
  }
}
