import { z } from 'zod';
import { decodeText } from '../../interchange/text.ts';
import { ZONE_NAMES } from '../../store/settings.ts';
import { type Caller, clearanceOf } from '../access/caller.ts';
import { admin } from '../access/rules.ts';
import { failure, notFound } from '../errors.ts';
import { MAX_TEXT_BYTES, tooLarge } from '../limits.ts';
import type { Services } from '../services.ts';
import { download } from './files.ts';

const ENTRIES_A_PAGE = 500;

const placeInput = z.strictObject({
  zone: z.enum(ZONE_NAMES),
  path: z.string().max(4_096).default('').describe("Names joined by `/`, from the zone's root"),
});

const namesIn = (path: string): string[] => (path === '' ? [] : path.split('/'));

const aboveClearance = () =>
  failure(
    'forbidden',
    'These files belong to a document above your clearance.',
    '这些文件所属文档的密级高于你的权限。',
  );

async function fileAt(
  { zone, path }: z.infer<typeof placeInput>,
  { services, caller }: { services: Services; caller: Caller },
) {
  const file = await services.engine.zones.open(zone, namesIn(path));
  if (!file) throw notFound('file', '文件', path);
  if ((file.secrecy ?? 0) > clearanceOf(services, caller.person)) throw aboveClearance();
  return file;
}

export const zones = {
  list: admin
    .route({ method: 'GET', path: '/zones/{zone}', summary: 'One folder of a zone' })
    .input(placeInput.extend({ cursor: z.string().max(1_000).optional() }))
    .handler(async ({ input: { zone, path, cursor }, context: { services, caller } }) => {
      const { zones, catalog } = services.engine;
      const page = await zones.list(zone, namesIn(path), { cursor, limit: ENTRIES_A_PAGE });
      if (!page) throw notFound('folder', '文件夹', path);
      const clearance = clearanceOf(services, caller.person);
      const entries = page.entries.map((entry) => {
        if ((entry.secrecy ?? 0) <= clearance) return entry;
        // Inside the instance's folder, the names themselves say something.
        if (entry.name !== entry.instance) throw aboveClearance();
        return { ...entry, label: undefined };
      });
      const { total, next = null } = page;
      return { folder: catalog.settings.zones[zone], entries, total, next, truncated: next !== null };
    }),

  read: admin
    .route({ method: 'GET', path: '/zones/{zone}/file', summary: 'A copy of one file, under its real name' })
    .input(placeInput)
    .output(z.file())
    .handler(async ({ input, context }) => {
      const { blob, name } = await fileAt(input, context);
      return download(blob, name);
    }),

  readText: admin
    .route({ method: 'GET', path: '/zones/{zone}/text', summary: 'A small text file, whatever its encoding' })
    .input(placeInput)
    .handler(async ({ input, context }) => {
      const { blob } = await fileAt(input, context);
      if (blob.size > MAX_TEXT_BYTES) throw tooLarge(MAX_TEXT_BYTES);
      return { text: decodeText(await blob.bytes()) };
    }),
};
