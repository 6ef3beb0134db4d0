import { z } from 'zod';
import { unitCode } from '../../core/directory/schema.ts';
import { LIMITS } from '../../core/limits.ts';
import { idSchema } from '../../core/names.ts';
import { ZONE_NAMES } from '../../store/settings.ts';
import type { ZoneEntry, ZonePage } from '../../zones/browser.ts';
import { DOCUMENT_ZONES, type DocumentZone, levelsOf, segmentIn } from '../../zones/layout.ts';
import { listTemplates, readTemplate } from '../../zones/templates.ts';
import { type Call, clearanceOf } from '../access/caller.ts';
import { admin } from '../access/rules.ts';
import { failure, notFound } from '../errors.ts';
import { MAX_TEXT_BYTES, textWithin } from '../limits.ts';
import type { Services } from '../services.ts';
import { download, rangeShape, storedBytes } from '../transfers.ts';

const ENTRIES_A_PAGE = 200;
const FOUND_A_PAGE = 50;
const MOST_WORDS = 5;
const MOST_PEOPLE = 100;

export const pathSchema = z.string().max(4_096).default('').describe("Names joined by `/`, from the zone's root");
const placeInput = z.strictObject({ zone: z.enum(ZONE_NAMES), path: pathSchema });
const cursor = z.string().max(1_000).optional();

const namesIn = (path: string): string[] => (path === '' ? [] : path.split('/'));

function checkClearance({ services, caller }: Call, secrecy = 0): void {
  if (secrecy <= clearanceOf(services, caller.person)) return;
  throw failure(
    'forbidden',
    'These files belong to a document above your clearance.',
    '这些文件所属文档的密级高于你的权限。',
  );
}

/** Gives the real names that the directory knows: of a unit's folder, and of whoever took a snapshot. */
export function labelsIn(
  { engine }: Services,
  zone: DocumentZone,
  depth: number,
): (name: string) => string | undefined {
  const { directory } = engine.catalog;
  const level = levelsOf(zone)[depth];
  if (!level) return (name) => directory.person(/^T\d+=(.*)\d{17}$/.exec(name)?.[1] ?? '')?.name;
  const units = directory.units.filter(({ kind }) => kind === level);
  const labels = new Map(units.map((unit) => [segmentIn(zone, unitCode(unit)), unit.name]));
  return (name) => labels.get(name);
}

export async function folderAt(
  call: Call,
  zone: DocumentZone,
  path: string,
  paging: { cursor?: string; limit: number },
) {
  const { services, caller } = call;
  const names = namesIn(path);
  const page = await services.reader.read('zoneFolder', { zone, path: names, ...paging });
  if (!page) throw notFound('folder', '文件夹', path);
  checkClearance(call, page.secrecy);
  const clearance = clearanceOf(services, caller.person);
  const labelOf = labelsIn(services, zone, names.length);
  const entries = page.entries.map((entry): ZoneEntry => {
    if ((entry.secrecy ?? 0) > clearance) return { ...entry, label: undefined };
    return { ...entry, label: entry.label ?? labelOf(entry.name) };
  });
  return { ...page, entries };
}

async function templateFolder({ engine }: Services, path: string): Promise<ZonePage> {
  if (path !== '') throw notFound('folder', '文件夹', path);
  const templates = await listTemplates(engine.site);
  const entries = templates.map((template) => ({ ...template, path: template.name, kind: 'file' as const }));
  return { entries, files: entries.length, size: entries.reduce((sum, { size }) => sum + size, 0) };
}

async function fileAt({ zone, path }: z.infer<typeof placeInput>, call: Call) {
  const { engine, reader } = call.services;
  if (zone === 'templates') {
    const bytes = await readTemplate(engine.site, path);
    if (bytes) return { name: path, blob: new Blob([bytes]), path: undefined };
  } else {
    const { label: name = '', content, secrecy } = (await reader.read('zoneFile', { zone, path: namesIn(path) })) ?? {};
    checkClearance(call, secrecy);
    if (content) return storedBytes(call.services, { name, content });
    // Whether a secret document has a file of some name is secret too.
    const home = namesIn(path).slice(0, levelsOf(zone).length);
    checkClearance(call, (await reader.read('zoneFolder', { zone, path: home, limit: 1 }))?.secrecy);
  }
  throw notFound('file', '文件', path);
}

export const zones = {
  list: admin
    .route({ method: 'GET', path: '/zones/{zone}', summary: 'One folder of a zone, with its totals' })
    .input(placeInput.extend({ cursor }))
    .handler(async ({ input: { zone, path, cursor }, context }) => {
      const { services } = context;
      const {
        entries,
        files,
        size,
        next = null,
      } = zone === 'templates'
        ? await templateFolder(services, path)
        : await folderAt(context, zone, path, { cursor, limit: ENTRIES_A_PAGE });
      return { folder: services.engine.catalog.settings.zones[zone], entries, files, size, next };
    }),

  search: admin
    .route({ method: 'GET', path: '/zones/{zone}/search', summary: 'The folders of the instances that match' })
    .input(
      z.strictObject({
        zone: z.enum(DOCUMENT_ZONES),
        search: z
          .string()
          .max(LIMITS.name)
          .default('')
          .describe("Words of a title, a number, a file's or a person's name"),
        instance: idSchema.optional(),
        cursor,
      }),
    )
    .handler(async ({ input: { search, ...query }, context: { services, caller } }) => {
      const { people } = services.engine.catalog.directory;
      const words = (search.match(/\S+/g) ?? []).slice(0, MOST_WORDS).map((word) => {
        const named = people.filter(({ id, name }) => id === word || name.toLowerCase().includes(word.toLowerCase()));
        return { word, people: named.slice(0, MOST_PEOPLE).map(({ id }) => id) };
      });
      const clearance = clearanceOf(services, caller.person);
      const found = await services.reader.read('zoneSearch', { ...query, words, clearance, limit: FOUND_A_PAGE });
      return { entries: found.entries, next: found.next ?? null };
    }),

  read: admin
    .route({ method: 'GET', path: '/zones/{zone}/file', summary: 'A copy of one file, under its real name' })
    .input(placeInput.extend(rangeShape))
    .output(z.file())
    .handler(async ({ input, context }) => {
      const { blob, name, path } = await fileAt(input, context);
      return download(blob, name, input, path);
    }),

  readText: admin
    .route({ method: 'GET', path: '/zones/{zone}/text', summary: 'A small text file, whatever its encoding' })
    .input(placeInput)
    .handler(async ({ input, context }) => {
      const { blob } = await fileAt(input, context);
      return { text: await textWithin(blob, MAX_TEXT_BYTES) };
    }),
};
