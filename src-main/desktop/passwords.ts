import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { parseAddress } from '../store/dialects/address.ts';
import { replaceFile } from '../store/durable.ts';

/** The part of Electron's `safeStorage` that is used. */
export type Keyring = Pick<
  Electron.SafeStorage,
  'isEncryptionAvailable' | 'getSelectedStorageBackend' | 'encryptString' | 'decryptString'
>;

const sealedSchema = z.record(z.string(), z.base64());

/** Databases' URLs with their passwords: sealed by the system's keyring, or else in memory until the app quits. */
export class Passwords {
  readonly #file: string;
  readonly #keyring: Keyring;
  readonly #held = new Map<string, string>();

  constructor(folder: string, keyring: Keyring) {
    this.#file = join(folder, 'passwords.json');
    this.#keyring = keyring;
  }

  /** Without a keyring, Linux seals with a key that everyone knows. */
  get protects(): boolean {
    if (!this.#keyring.isEncryptionAvailable()) return false;
    return process.platform !== 'linux' || !/^(basic_text|unknown)$/.test(this.#keyring.getSelectedStorageBackend());
  }

  /** What cannot be unsealed, as on another account, is left out, and is asked for again. */
  all(): string[] {
    const unsealed = Object.values(this.#sealed()).flatMap((sealed) => {
      try {
        return this.#keyring.decryptString(Buffer.from(sealed, 'base64'));
      } catch {
        return [];
      }
    });
    return [...unsealed, ...this.#held.values()];
  }

  /** A URL with no password changes nothing. */
  async keep(text: string): Promise<void> {
    const { url, password } = parseAddress(text);
    if (password === undefined) return;
    this.#held.set(url, text);
    if (this.protects)
      await this.#save({ ...this.#sealed(), [url]: this.#keyring.encryptString(text).toString('base64') });
  }

  async forget(url: string): Promise<void> {
    this.#held.delete(url);
    const { [url]: sealed, ...rest } = this.#sealed();
    if (sealed) await this.#save(rest);
  }

  #sealed(): Record<string, string> {
    try {
      return sealedSchema.parse(JSON.parse(readFileSync(this.#file, 'utf8')));
    } catch {
      return {};
    }
  }

  #save(sealed: Record<string, string>): Promise<void> {
    return replaceFile(this.#file, JSON.stringify(sealed, null, 2));
  }
}
