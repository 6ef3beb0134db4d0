import { hash, randomBytes } from 'node:crypto';
import type { Db, TokenTable } from '../store/tables.ts';
import { type AuditContext, auditedWrite, type By } from './audit.ts';

export type Token = Omit<TokenTable, 'hash'>;

/** The tokens of calling systems. Only their hashes are kept. */
export class Tokens {
  readonly #context: AuditContext;
  #byHash = new Map<string, Token>();

  constructor(context: AuditContext) {
    this.#context = context;
  }

  async reload(db: Db): Promise<void> {
    const rows = await db.selectFrom('T_Token').selectAll().where('revokedAt', 'is', null).orderBy('id').execute();
    this.#byHash = new Map(rows.map(({ hash, ...token }) => [hash, token]));
  }

  /** Undefined if it is unknown or revoked. */
  find(secret: string): Token | undefined {
    return this.#byHash.get(hash('sha256', secret));
  }

  /** Those in force, oldest first. */
  list(): Token[] {
    return [...this.#byHash.values()];
  }

  async create({ role, name }: Pick<Token, 'role' | 'name'>, by: By): Promise<Token & { secret: string }> {
    const { clock, sequence } = this.#context;
    const secret = `lz_${randomBytes(32).toString('base64url')}`;
    const token = { id: sequence.id(), role, name, createdAt: clock.now(), revokedAt: null };
    const row = { ...token, hash: hash('sha256', secret) };
    await auditedWrite(
      this.#context,
      'tokens',
      { by, action: 'token.create', subject: name, detail: { id: token.id, role } },
      ({ db }) => db.insertInto('T_Token').values(row).execute(),
      () => this.#byHash.set(row.hash, token),
    );
    return { ...token, secret };
  }

  /** False if no such token is in force. */
  async revoke(id: string, by: By): Promise<boolean> {
    const [key, token] = [...this.#byHash].find(([, one]) => one.id === id) ?? [];
    if (!key || !token) return false;
    await auditedWrite(
      this.#context,
      'tokens',
      { by, action: 'token.revoke', subject: token.name, detail: { id } },
      ({ db }) =>
        db.updateTable('T_Token').set({ revokedAt: this.#context.clock.now() }).where('id', '=', id).execute(),
      () => this.#byHash.delete(key),
    );
    return true;
  }
}
