import { inputError } from '../../core/input/error.ts';
import { own } from '../../core/names.ts';
import type { Target } from './schema.ts';

export const withoutSecrets = <T extends Target>(target: T): T => ({
  ...target,
  headers: Object.fromEntries(Object.keys(target.headers).map((name) => [name, ''])),
});

/** A blank header keeps its stored value, but a secret never follows the address to another server. */
export function withSecretsOf<T extends Target>(stored: Target | undefined, target: T): T {
  const kept = stored && new URL(stored.url).origin === new URL(target.url).origin ? stored.headers : undefined;
  const headers = Object.entries(target.headers).map(([name, typed]) => {
    const value = typed || own(kept, name);
    if (value) return [name, value];
    throw inputError(
      `Type the value of the header ${name}. A stored one is kept only for the same server.`,
      `请填写请求头 ${name} 的值。已保存的值只对同一服务器沿用。`,
    );
  });
  return { ...target, headers: Object.fromEntries(headers) };
}
