import { getEnvironmentData, setEnvironmentData } from 'node:worker_threads';
import { z } from 'zod';
import { WordedError } from '../../core/words.ts';
import { hostOf, isLoopback } from '../loopback.ts';

export const PASSWORD_VARIABLE = 'LIUZHUAN_DATABASE_PASSWORD';

const PROTOCOLS = { 'postgres:': 'postgres', 'postgresql:': 'postgres', 'sqlserver:': 'sqlserver' } as const;
const FORM = [
  'a database is postgres://USER@HOST:PORT/NAME or sqlserver://USER@HOST:PORT/NAME',
  '地址应写作 postgres://用户@主机:端口/库名 或 sqlserver://用户@主机:端口/库名',
] as const;

const optionsSchema = z.strictObject({
  tls: z.enum(['verify', 'trust', 'off']).optional(),
  schema: z
    .string()
    .regex(/^[a-z_][a-z0-9_]{0,62}$/)
    .optional(),
  instance: z.string().min(1).optional(),
  domain: z.string().min(1).optional(),
});

export interface Address extends z.infer<typeof optionsSchema> {
  kind: (typeof PROTOCOLS)[keyof typeof PROTOCOLS];
  /** Without the password, and so fit to be stored and shown. */
  url: string;
  host: string;
  port?: number;
  database: string;
  user: string;
  password?: string;
}

const OPTIONS_OF = { postgres: ['tls', 'schema'], sqlserver: ['tls', 'instance', 'domain'] };

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    throw new WordedError('write "%" in a password or a name as %25', '密码或名称中的“%”应写作 %25');
  }
}

/** No error repeats the text, which may hold a password. */
export function parseAddress(text: string): Address {
  const url = URL.parse(text.trim());
  const kind = url && PROTOCOLS[url.protocol as keyof typeof PROTOCOLS];
  if (!kind || !url.hostname || !url.username || url.hash || !/^\/[^/]+$/.test(url.pathname))
    throw new WordedError(...FORM);
  const options = optionsSchema.safeParse(Object.fromEntries(url.searchParams)).data;
  if (!options || Object.keys(options).some((name) => !OPTIONS_OF[kind].includes(name))) {
    const names = OPTIONS_OF[kind].join(', ');
    throw new WordedError(
      `its options are ${names}; tls is verify, trust or off`,
      `可用的选项是 ${names}，其中 tls 取 verify、trust 或 off`,
    );
  }
  if (options.instance && url.port)
    throw new WordedError('give a port or an instance, not both', '端口和实例名只能填写一个');
  const password = url.password ? decoded(url.password) : undefined;
  url.password = '';
  const host = hostOf(url);
  return {
    ...options,
    tls: options.tls ?? (isLoopback(host) ? 'off' : 'verify'),
    kind,
    url: url.href,
    host,
    port: url.port ? Number(url.port) : undefined,
    database: decoded(url.pathname.slice(1)),
    user: decoded(url.username),
    password,
  };
}

/** Holds the URL's password in memory, for this thread and the workers that it starts, and gives the rest. */
export function holdPassword(text: string): string {
  const { url, password } = parseAddress(text);
  if (password !== undefined) setEnvironmentData(url, password);
  return url;
}

export const passwordFor = ({ url, password }: Address): string | undefined =>
  password ?? (getEnvironmentData(url) as string | undefined) ?? process.env[PASSWORD_VARIABLE];
