import { hash, randomBytes } from 'node:crypto';
import type { By } from '../../engine/audit.ts';
import type { Engine } from '../../engine/engine.ts';

export const SIGN_IN_PATH = '/sign-in';
export const LINK_LIFE = 15 * 60_000;
export const SESSION_LIFE = 30 * 24 * 3_600_000;
const KIND = 'session';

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

/** Browsers' sessions, and the links that open them. Only hashes of secrets are kept; links die with the engine. */
export class Sessions {
  readonly #engine: Engine;
  #byHash = new Map<string, Session>();
  #writes = 0;
  readonly #links = new Map<string, { grant: Grant; expiresAt: number }>();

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
    const stored = await this.#engine.entries.list<Session>(KIND);
    if (writes !== this.#writes) return this.#reload();
    this.#writes++;
    this.#byHash = new Map(stored.map(({ name, body }) => [name, body]));
  }

  readonly #isCurrent = ({ expiresAt }: { expiresAt: number }): boolean => this.#engine.clock.now() < expiresAt;

  /** Without `person`, for the owner. In the sample the owner's session starts as the window's person. */
  issueLink(person?: string): { path: string; expiresAt: number } {
    const { sample, owner = null } = this.#engine.catalog.settings;
    const grant = { person: person ?? (sample ? owner : null), owner: person === undefined };
    for (const [key, link] of this.#links) if (!this.#isCurrent(link)) this.#links.delete(key);
    const secret = newSecret();
    const expiresAt = this.#engine.clock.now() + LINK_LIFE;
    this.#links.set(hashOf(secret), { grant, expiresAt });
    return { path: `${SIGN_IN_PATH}?secret=${secret}`, expiresAt };
  }

  /** Gives the new session's secret. */
  async redeemLink(linkSecret: string): Promise<string | undefined> {
    const link = this.#links.get(hashOf(linkSecret));
    this.#links.delete(hashOf(linkSecret));
    if (!link || !this.#isCurrent(link)) return undefined;
    await this.end((session) => !this.#isCurrent(session));
    const secret = newSecret();
    const createdAt = this.#engine.clock.now();
    const session = {
      ...link.grant,
      id: randomBytes(6).toString('hex'),
      createdAt,
      expiresAt: createdAt + SESSION_LIFE,
    };
    await this.#put(hashOf(secret), session);
    return secret;
  }

  find(secret: string): Session | undefined {
    const session = this.#byHash.get(hashOf(secret));
    return session && this.#isCurrent(session) ? session : undefined;
  }

  list(): Session[] {
    return [...this.#byHash.values()].filter(this.#isCurrent).sort((one, other) => other.createdAt - one.createdAt);
  }

  async switchPerson(id: string, person: string): Promise<void> {
    for (const [key, session] of this.#byHash) if (session.id === id) await this.#put(key, { ...session, person });
  }

  /** Gives how many it ended. */
  async end(matches: (session: Session) => boolean, by?: By): Promise<number> {
    const ending = [...this.#byHash].filter(([, session]) => matches(session));
    for (const [key] of ending) {
      await this.#engine.entries.remove(KIND, key, by);
      this.#byHash.delete(key);
      this.#writes++;
    }
    return ending.length;
  }

  async #put(key: string, session: Session): Promise<void> {
    await this.#engine.entries.put(KIND, key, session);
    this.#byHash.set(key, session);
    this.#writes++;
  }
}
