import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { temporaryFolder } from '../store/testing/folders.testing.ts';
import { Passwords } from './passwords.ts';

const URL_WITH_PASSWORD = 'postgres://oa:secret@db.example/office';

function keyring({ available = true, backend = 'gnome_libsecret' } = {}) {
  const key = ['aes-128-cbc', randomBytes(16), randomBytes(16)];
  const through = (cipher, bytes) => Buffer.concat([cipher.update(bytes), cipher.final()]);
  return {
    isEncryptionAvailable: () => available,
    getSelectedStorageBackend: () => backend,
    encryptString: (text) => through(createCipheriv(...key), text),
    decryptString: (bytes) => through(createDecipheriv(...key), bytes).toString(),
  };
}

it('keeps a password sealed between launches, until it is forgotten', () => {
  const [folder, system] = [temporaryFolder(), keyring()];
  new Passwords(folder, system).keep(URL_WITH_PASSWORD);
  expect(readFileSync(join(folder, 'passwords.json'), 'utf8')).not.toContain('secret');
  const later = new Passwords(folder, system);
  expect(later.all()).toEqual([URL_WITH_PASSWORD]);
  later.forget('postgres://oa@db.example/office');
  expect(new Passwords(folder, system).all()).toEqual([]);
});

it('writes nothing where the keyring protects nothing', () => {
  const folder = temporaryFolder();
  const lacking = process.platform === 'linux' ? [{ backend: 'basic_text' }] : [];
  for (const system of [{ available: false }, ...lacking]) {
    const passwords = new Passwords(folder, keyring(system));
    passwords.keep(URL_WITH_PASSWORD);
    expect([passwords.protects, passwords.all(), readdirSync(folder)]).toEqual([false, [URL_WITH_PASSWORD], []]);
  }
});
