import { millisecondsInDay } from 'date-fns/constants';
import { z } from 'zod';
import type { AttachmentChange } from '../../core/command.ts';
import type { Attachment } from '../../core/instance.ts';
import { LIMITS } from '../../core/limits.ts';
import { idSchema } from '../../core/names.ts';
import { troubleOf } from '../../zones/trouble.ts';
import { asUpkeep } from '../../zones/upkeep.ts';
import { byOf, clearanceOf } from '../access/caller.ts';
import { admin } from '../access/rules.ts';
import { failure, notFound } from '../errors.ts';
import { onOwnThread, type Reader } from '../readers.ts';
import type { Services } from '../services.ts';
import { viewFor } from '../views.ts';
import { submit } from './commands.ts';
import { folderAt, pathSchema } from './zones.ts';

const LISTED = 200;

const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);

async function purgeable({ engine }: Services, reader: Reader, asOf: number) {
  const { dir, settings } = engine.site;
  const before = Math.min(asOf, engine.clock.now()) - settings.purgeAfterDays * millisecondsInDay;
  const folders = await reader.read('leftovers', { before });
  return { before, folders, contents: await reader.read('unusedContents', { site: { dir, settings }, before }) };
}

function notPurged(error: unknown): never {
  const cause = troubleOf(error);
  if (!cause) throw error;
  throw failure('unavailable', `The purge did not finish: ${cause.en}.`, `清理未完成：${cause.zh}。`);
}

type Wanted = Pick<Attachment, 'name' | 'content' | 'kind'>;

/** A file of the same name is replaced, and so keeps its line of versions. */
function changesTo(wanted: readonly Wanted[], current: readonly Attachment[]): AttachmentChange[] {
  const left = [...current];
  const take = (matches: (file: Attachment) => boolean) => {
    const index = left.findIndex(matches);
    return index < 0 ? undefined : left.splice(index, 1)[0];
  };
  const added = wanted
    .filter(({ name, content }) => !take((file) => file.name === name && file.content === content))
    .map((file) => ({ ...file, replaces: take(({ name }) => name === file.name)?.id }));
  return [...left.map(({ id }) => ({ remove: id })), ...added];
}

export const upkeep = {
  repair: admin
    .route({ method: 'POST', path: '/workspace/repair', summary: 'Verify, put files back and set orphans aside' })
    .handler(async ({ context: { services, caller } }) => {
      const clearance = clearanceOf(services, caller.person);
      const repair = await asUpkeep(services.engine.dir, () =>
        onOwnThread(services, (reader) => reader.read('repair', { clearance })),
      );
      const { restored, setAside } = repair;
      await services.engine.audit({ by: byOf(caller), action: 'files.repair', detail: { restored, setAside } });
      return repair;
    }),

  previewPurge: admin
    .route({ method: 'GET', path: '/purge', summary: 'What a purge would take away; changes nothing' })
    .handler(async ({ context: { services, caller } }) => {
      const { clock, catalog } = services.engine;
      const asOf = clock.now();
      const { folders, contents } = await onOwnThread(services, (reader) => purgeable(services, reader, asOf));
      const clearance = clearanceOf(services, caller.person);
      return {
        asOf,
        days: catalog.settings.purgeAfterDays,
        instances: folders.length,
        files: sum(folders.map(({ files }) => files)),
        listed: folders.slice(0, LISTED).map((one) => ({ ...one, title: one.secrecy > clearance ? null : one.title })),
        contents: contents.length,
        freed: sum(contents.map(({ size }) => size)),
      };
    }),

  purge: admin
    .route({ method: 'POST', path: '/purge', summary: 'Take away what a preview showed' })
    .input(z.strictObject({ asOf: z.number().describe("The preview's") }))
    .handler(({ input: { asOf }, context: { services, caller } }) => {
      const { engine } = services;
      const purge = async (reader: Reader) => {
        const { before, folders, contents } = await purgeable(services, reader, asOf);
        const instances = await engine.purger.clearFolders(folders);
        const hashes = contents.map(({ content }) => content);
        const dropped = new Set(
          await engine.purger.dropContents(hashes, before, () => reader.read('unnamedAmong', hashes)),
        );
        const freed = sum(contents.filter(({ content }) => dropped.has(content)).map(({ size }) => size));
        const detail = { instances, contents: dropped.size, freed };
        await engine.audit({ by: byOf(caller), action: 'files.purge', detail });
        return detail;
      };
      return asUpkeep(engine.dir, () => onOwnThread(services, purge)).catch(notPurged);
    }),

  restoreSnapshot: admin
    .route({
      method: 'POST',
      path: '/snapshot-restores',
      summary: "Bring back a snapshot's files, as an `edit` command",
    })
    .input(
      z.strictObject({
        id: idSchema.describe("The command's"),
        path: pathSchema,
        opinion: z.string().trim().min(1).max(LIMITS.opinion),
        actor: idSchema.optional().describe('The signed-in person by default'),
      }),
    )
    .handler(async ({ input: { path, actor, ...command }, context }) => {
      const { services, caller } = context;
      const { entries } = await folderAt(context, 'backup', path, { limit: LIMITS.attachments });
      const [{ instance, kind } = {}] = entries;
      if (!instance || kind !== 'file') throw notFound('snapshot', '快照', path);
      const { attachments, log } = await viewFor(services, { ...caller, actsAsAdmin: true }, { id: instance });
      const named = log.flatMap((entry) => entry.attachments?.added ?? []);
      const wanted = entries.map(({ label: name = '', content = '' }) => {
        return { name, content, kind: named.findLast((file) => file.name === name && file.content === content)?.kind };
      });
      const changes = changesTo(wanted, attachments);
      if (changes.length === 0) {
        throw failure(
          'conflict',
          "The document's files are already those of this snapshot.",
          '当前附件与此快照相同，无需恢复。',
        );
      }
      const edit = { ...command, action: 'edit' as const, instance, attachments: changes };
      return submit(services, { ...caller, actsAsAdmin: true }, { ...edit, actor: actor ?? caller.person ?? 'admin' });
    }),
};
