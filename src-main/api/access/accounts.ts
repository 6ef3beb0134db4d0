import type { By } from '../../engine/audit.ts';
import { failure } from '../errors.ts';
import type { Services } from '../services.ts';
import { hashPassword, isPassword, type StoredPassword } from './passwords.ts';
import { hashOf, newSecret, type SessionStore } from './sessions.ts';
import { type Attempt, countTry, forgiveTries } from './throttle.ts';

export const PASSWORD_LINK_LIFE = 72 * 3_600_000;
const PASSWORD = 'password';
const LINK = 'password-link';

interface PasswordLink {
  person: string;
  expiresAt: number;
}

const isActive = ({ engine }: Services, person: string) => engine.catalog.directory.person(person)?.active === true;

const spentLink = () =>
  failure(
    'unauthorized',
    'This link has been used or has expired. Ask an admin for a new one.',
    '此链接已使用或已过期，请向管理员索取新链接。',
  );

/** Runs `then` only if the password is still the one that was checked. Every kind of miss costs and says the same. */
async function withPassword<T>(
  services: Services,
  attempt: Attempt,
  password: string,
  wrong: Error,
  then: (store: SessionStore) => Promise<T>,
  by?: By,
): Promise<T> {
  const { engine, sessions } = services;
  const { person } = attempt;
  await countTry(engine, attempt);
  const stored = await engine.entries.get<StoredPassword>(PASSWORD, person);
  if (!(await isPassword(password, stored)) || !isActive(services, person)) throw wrong;
  return sessions.change(async (store) => {
    const current = await store.get<StoredPassword>(PASSWORD, person);
    if (current?.key !== stored?.key || !isActive(services, person)) throw wrong;
    await forgiveTries(store, attempt);
    return then(store);
  }, by && { by, action: 'password.change', subject: person });
}

/** Gives the new session's secret. */
export function signIn(services: Services, attempt: Attempt, password: string): Promise<string> {
  const wrong = failure('unauthorized', 'The staff id or the password is wrong.', '工号或密码不正确。');
  return withPassword(services, attempt, password, wrong, (store) =>
    store.open({ person: attempt.person, owner: false }),
  );
}

async function replacePassword(store: SessionStore, person: string, password: StoredPassword, keptSession?: string) {
  await store.put(PASSWORD, person, password);
  await store.removeWhere<PasswordLink>(LINK, (link) => link.person === person);
  await store.end((grant) => grant.person === person && !grant.owner && !(grant.id && grant.id === keptSession));
}

/** Ends all the person's sessions but `session`. */
export async function changePassword(
  services: Services,
  { person, session, credential }: { person: string; session: string; credential: string },
  { current, password }: { current: string; password: string },
): Promise<void> {
  const wrong = failure('forbidden', 'The current password is wrong.', '当前密码不正确。');
  const next = await hashPassword(password, person);
  const replace = (store: SessionStore) => replacePassword(store, person, next, session);
  await withPassword(services, { person }, current, wrong, replace, { actor: person, credential });
}

/** Replaces the person's earlier link. The secret is in the fragment, which no proxy logs and no link preview spends. */
export async function issuePasswordLink({ engine }: Services, person: string, by: By) {
  const [secret, expiresAt] = [newSecret(), engine.clock.now() + PASSWORD_LINK_LIFE];
  await engine.entries.change(
    async (store) => {
      await store.removeWhere<PasswordLink>(LINK, (link) => link.person === person);
      await store.put(LINK, hashOf(secret), { person, expiresAt });
    },
    { by, action: 'password.link', subject: person },
  );
  return { path: `/#/set-password/${secret}`, expiresAt };
}

/** Spends the link, unless the password is refused. Gives a new session's secret. */
export async function setPassword(services: Services, secret: string, password: string): Promise<string> {
  const { engine, sessions } = services;
  const link = await engine.entries.get<PasswordLink>(LINK, hashOf(secret));
  if (!link || !sessions.isCurrent(link)) throw spentLink();
  const { person } = link;
  const stored = await hashPassword(password, person);
  return sessions.change(
    async (store) => {
      if (!(await store.get(LINK, hashOf(secret))) || !isActive(services, person)) throw spentLink();
      await replacePassword(store, person, stored);
      await forgiveTries(store, { person });
      return store.open({ person, owner: false });
    },
    { by: { actor: person, credential: 'link' }, action: 'password.set', subject: person },
  );
}

/** After a change to the directory: nothing of a leaver's comes back with them, or passes to the next holder of an id. */
export function shutOutLeavers(services: Services): Promise<void> {
  return services.sessions.change(async (store) => {
    await store.end(({ person, owner }) => !owner && person !== null && !isActive(services, person));
    await store.removeWhere<PasswordLink>(LINK, ({ person }) => !isActive(services, person));
    await store.removeWhere(PASSWORD, (_, person) => !services.engine.catalog.directory.person(person));
  });
}
