import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { idSchema, nameSchema, urgencySchema } from '../core/names.ts';
import { DEFAULT_TIME_ZONE, timeZoneSchema } from '../core/time/calendar.ts';
import { parseAddress } from './dialects/address.ts';
import { ifPresent, replaceFile } from './durable.ts';
import { messageOf, WorkspaceError } from './workspace-error.ts';

export const SETTINGS_FILE = 'workspace.json';
export const STORE_FOLDER = 'Store';
const FORMAT = 'liuzhuan.workspace/1';

export const ZONE_NAMES = ['working', 'backup', 'archive', 'mail', 'templates'] as const;
export type ZoneName = (typeof ZONE_NAMES)[number];

const folder = (name: string) =>
  z
    .string()
    .max(64)
    .regex(/^[\p{L}\p{N}][\p{L}\p{N}_-]*$/u, 'a folder name is letters, digits, "_" and "-"')
    .default(name);

const zonesSchema = z
  .strictObject({
    root: z.string().min(1).max(1_000).default('.').describe('Holds Store/ and the zones; relative to the workspace'),
    working: folder('Temp'),
    backup: folder('backup'),
    archive: folder('Doc'),
    mail: folder('OAMail'),
    templates: folder('Mode'),
  })
  .refine(
    (zones) =>
      new Set([STORE_FOLDER, ...ZONE_NAMES.map((zone) => zones[zone])].map((name) => name.toLowerCase())).size >
      ZONE_NAMES.length,
    `each zone needs a folder of its own, and none may be ${STORE_FOLDER}`,
  );

const databaseSchema = z.string().superRefine((text, { addIssue }) => {
  try {
    if (parseAddress(text).password) addIssue('a password is never kept here: set LIUZHUAN_DATABASE_PASSWORD');
  } catch (error) {
    addIssue(messageOf(error));
  }
});

export const modeSchema = z
  .enum(['production', 'test'])
  .describe('A test workspace captures messages and calls instead of sending them');

export const settingsSchema = z.strictObject({
  format: z.literal(FORMAT).default(FORMAT),
  name: nameSchema,
  sample: z.boolean().default(false),
  mode: modeSchema.default('production'),
  owner: idSchema.optional().describe('The person who uses the desktop window'),
  admins: z.array(idSchema).max(1_000).default([]).describe("The people who have an admin's rights"),
  designers: z.array(idSchema).max(1_000).default([]).describe('The people who may design and publish flows'),
  timeZone: timeZoneSchema.default(DEFAULT_TIME_ZONE),
  database: databaseSchema.optional().describe("A database server's URL; without it, SQLite in the workspace's folder"),
  maxSpoolBytes: z.int().min(65_536).optional().describe('The most kept on each machine while that server is away'),
  zones: zonesSchema.prefault({}),
  errorQueues: z
    .array(z.number().positive().max(10_080))
    .max(10)
    .default([5, 10, 15])
    .describe('The minutes that a failed command or effect waits in each error queue'),
  pausedLanes: z.array(urgencySchema).max(3).default([]).describe('Their commands are stored, and wait'),
  purgeAfterDays: z.int().min(1).max(36_500).default(30).describe('The grace period before a purge takes anything'),
  maxFileBytes: z
    .int()
    .positive()
    .default(2 * 1024 ** 3),
});
export type Settings = z.infer<typeof settingsSchema>;
export type SettingsInput = z.input<typeof settingsSchema>;

export function parseSettings(dir: string, input: unknown): Settings {
  const { data, error } = settingsSchema.safeParse(input);
  if (data) return data;
  const causes = error.issues.map(({ path, message }) => [...path, message].join(': '));
  throw new WorkspaceError('bad-settings', dir, causes.join('; '));
}

const laterFormat = z.object({ format: z.string().regex(/^liuzhuan\.workspace\/([2-9]|\d{2,})$/) });

/** Needs no lock, and changes nothing. */
export async function readSettings(dir: string): Promise<Settings> {
  const bytes = await ifPresent(readFile(join(dir, SETTINGS_FILE))).catch((error) => {
    throw new WorkspaceError('inaccessible', dir, error);
  });
  if (!bytes) throw new WorkspaceError('not-a-workspace', dir);
  let input: unknown;
  try {
    input = JSON.parse(new TextDecoder().decode(bytes));
  } catch (error) {
    throw new WorkspaceError('bad-settings', dir, `${SETTINGS_FILE}: ${error}`);
  }
  if (laterFormat.safeParse(input).success) throw new WorkspaceError('newer', dir);
  return parseSettings(dir, input);
}

export function writeSettings(dir: string, settings: Settings): Promise<void> {
  return replaceFile(join(dir, SETTINGS_FILE), `${JSON.stringify(settings, null, 2)}\n`);
}
