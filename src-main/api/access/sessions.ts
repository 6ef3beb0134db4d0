import { hash, randomBytes } from 'node:crypto';
import type { AuditNote, By } from '../../engine/audit.ts';
import type { Engine } from '../../engine/engine.ts';
import type { EntryStore } from '../../engine/entries.ts';

export const SIGN_IN_PATH = '/sign-in';
export const LINK_LIFE = 15 * 60_000;
export const SESSION_LIFE = 30 * 24 * 3_600_000;
const SESSION = 'session';
const LINK = 'link';

export const newSecret = (): string => randomBytes(32).toString('base64url');
export const hashOf = (secret: string): string => hash('sha256', secret);

interface Grant {
  /** Null for an owner's session that acts as whoever the workspace's owner is. */
  person: string | null;
  owner: boolean;
}

export interface Session extends Grant {
  id: string;
  createdAt: number;
  expiresAt: number;
}

type Link = Grant & { expiresAt: number };

/** What one transaction can do to sessions. */
export interface SessionStore extends EntryStore {
  /** Gives the new session's secret. */
  open(grant: Grant): Promise<string>;
  /** Ends sessions, and the links not yet used that would open more. */
  end(matches: (grant: Grant & { id?: string }) => boolean): Promise<void>;
}

/** Browsers' sessions, and the links that open them. The database has both, by the hashes of their secrets. */
export class Sessions {
  readonly #engine: Engine;
  #byHash = new Map<string, Session>();
  #writes = 0;

  static async load(engine: Engine): Promise<Sessions> {
    const sessions = new Sessions(engine);
    engine.events.on('outdated', (topics) => {
      if (topics.includes('entries')) sessions.#reload().catch((error) => engine.events.emit('fault', error));
    });
    await sessions.#reload();
    return sessions;
  }

  private constructor(engine: Engine) {
    this.#engine = engine;
  }

  /** Reads again if anything else changed the sessions meanwhile. */
  async #reload(): Promise<void> {
    const writes = this.#writes;
    const stored = await this.#engine.entries.list<Session>(SESSION);
    if (writes !== this.#writes) return this.#reload();
    this.#writes++;
    this.#byHash = new Map(stored.map(({ name, body }) => [name, body]));
  }

  readonly isCurrent = ({ expiresAt }: { expiresAt: number }): boolean => this.#engine.clock.now() < expiresAt;

  async change<T>(work: (store: SessionStore) => Promise<T>, note?: AuditNote): Promise<T> {
    const { entries, clock } = this.#engine;
    const result = await entries.change(
      (store) =>
        work({
          ...store,
          async open({ person, owner }) {
            const [secret, id, createdAt] = [newSecret(), randomBytes(6).toString('hex'), clock.now()];
            await store.removeOlder(SESSION, createdAt - SESSION_LIFE);
            await store.put(SESSION, hashOf(secret), {
              person,
              owner,
              id,
              createdAt,
              expiresAt: createdAt + SESSION_LIFE,
            });
            return secret;
          },
          async end(matches) {
            await store.removeWhere(LINK, matches);
            await store.removeWhere(SESSION, matches);
          },
        }),
      note,
    );
    await this.#reload();
    return result;
  }

  /** Without `person`, for the owner. In the sample the owner's session starts as the window's person. */
  async issueLink(person?: string, by?: By): Promise<{ path: string; expiresAt: number }> {
    const { catalog, clock, entries } = this.#engine;
    const { sample, owner = null } = catalog.settings;
    const [secret, expiresAt] = [newSecret(), clock.now() + LINK_LIFE];
    const link: Link = { person: person ?? (sample ? owner : null), owner: person === undefined, expiresAt };
    await entries.change(async (store) => {
      await store.removeOlder(LINK, clock.now() - LINK_LIFE);
      await store.put(LINK, hashOf(secret), link);
    }, by && { by, action: 'link.issue', subject: person });
    return { path: `${SIGN_IN_PATH}?secret=${secret}`, expiresAt };
  }

  /** Gives the new session's secret. */
  async redeemLink(secret: string): Promise<string | undefined> {
    const key = hashOf(secret);
    if (!(await this.#engine.entries.get(LINK, key))) return undefined;
    return this.change(async (store) => {
      const link = await store.get<Link>(LINK, key);
      await store.remove(LINK, key);
      return link && this.isCurrent(link) ? store.open(link) : undefined;
    });
  }

  /** A session that another engine has only just opened is not in memory yet. */
  async expect(secret: string): Promise<void> {
    const key = hashOf(secret);
    if (!this.#byHash.has(key) && (await this.#engine.entries.get(SESSION, key))) await this.#reload();
  }

  find(secret: string): Session | undefined {
    const session = this.#byHash.get(hashOf(secret));
    return session && this.isCurrent(session) ? session : undefined;
  }

  list(): Session[] {
    return [...this.#byHash.values()].filter(this.isCurrent).sort((one, other) => other.createdAt - one.createdAt);
  }

  switchPerson(id: string, person: string): Promise<void> {
    return this.change(async (store) => {
      for (const { name, body } of await store.list<Session>(SESSION)) {
        if (body.id === id) await store.put(SESSION, name, { ...body, person });
      }
    });
  }

  /** False if there was no such session. */
  async end(id: string, by?: By): Promise<boolean> {
    const ending = (await this.#engine.entries.list<Session>(SESSION)).find(({ body }) => body.id === id);
    if (!ending) return false;
    await this.change(
      (store) => store.end((session) => session.id === id),
      by && { by, action: 'session.remove', subject: ending.body.person ?? undefined },
    );
    return true;
  }
}
