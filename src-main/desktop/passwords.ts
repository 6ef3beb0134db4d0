import { join } from 'node:path';
import { z } from 'zod';
import { parseAddress } from '../store/dialects/address.ts';
import { type Saved, savedAt } from './saved.ts';

/** The part of Electron's `safeStorage` that is used. */
export type Keyring = Pick<
  Electron.SafeStorage,
  'isEncryptionAvailable' | 'getSelectedStorageBackend' | 'encryptString' | 'decryptString'
>;

/** Databases' URLs with their passwords: sealed by the system's keyring, or else in memory until the app quits. */
export class Passwords {
  readonly #sealed: Saved<Record<string, string>>;
  readonly #keyring: Keyring;
  readonly #held = new Map<string, string>();

  constructor(folder: string, keyring: Keyring) {
    this.#sealed = savedAt(join(folder, 'passwords.json'), z.record(z.string(), z.base64()), {});
    this.#keyring = keyring;
  }

  /** Without a keyring, Linux seals with a key that everyone knows. */
  get protects(): boolean {
    if (!this.#keyring.isEncryptionAvailable()) return false;
    return process.platform !== 'linux' || !/^(basic_text|unknown)$/.test(this.#keyring.getSelectedStorageBackend());
  }

  /** What cannot be unsealed, as on another account, is left out, and is asked for again. */
  all(): string[] {
    const unsealed = Object.values(this.#sealed.read()).flatMap((sealed) => {
      try {
        return this.#keyring.decryptString(Buffer.from(sealed, 'base64'));
      } catch {
        return [];
      }
    });
    return [...unsealed, ...this.#held.values()];
  }

  /** A URL with no password changes nothing. */
  keep(text: string): void {
    const { url, password } = parseAddress(text);
    if (password === undefined) return;
    this.#held.set(url, text);
    if (!this.protects) return;
    const sealed = this.#keyring.encryptString(text).toString('base64');
    this.#sealed.write({ ...this.#sealed.read(), [url]: sealed }, { flush: true });
  }

  forget(url: string): void {
    this.#held.delete(url);
    const { [url]: sealed, ...rest } = this.#sealed.read();
    if (sealed) this.#sealed.write(rest, { flush: true });
  }
}
