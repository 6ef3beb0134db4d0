import { once } from 'node:events';
import { simpleParser } from 'mailparser';
import { SMTPServer } from 'smtp-server';
import { onTestFinished } from 'vitest';

export const PASSWORD = 'correct horse battery';

/** A mail server on loopback, which wants a password and keeps what it is sent. */
export async function mailServer() {
  const letters = [];
  const refused = new Set();
  const server = new SMTPServer({
    disabledCommands: ['STARTTLS'],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 100,
    onAuth: ({ password }, _session, done) =>
      password === PASSWORD ? done(null, { user: 'oa' }) : done(new Error(`Wrong password ${password}`)),
    onRcptTo: ({ address }, _session, done) => done(refused.has(address) ? new Error('Mailbox full') : undefined),
    async onData(stream, { envelope }, done) {
      letters.push({ ...(await simpleParser(stream)), recipients: envelope.rcptTo.map(({ address }) => address) });
      done();
    },
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => new Promise((resolve) => server.close(resolve)));
  const account = { host: '127.0.0.1', port: server.server.address().port, security: 'none', user: 'oa' };
  return { letters, refused, email: { ...account, password: PASSWORD, from: 'oa@example.com', events: ['work'] } };
}
