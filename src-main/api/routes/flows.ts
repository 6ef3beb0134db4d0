import { z } from 'zod';
import { checkFlow } from '../../core/flow/checks/index.ts';
import { readFlow } from '../../core/flow/file.ts';
import { flowSchema } from '../../core/flow/schema.ts';
import { withStartedFlows } from '../../core/flow/started.ts';
import { LIMITS } from '../../core/limits.ts';
import { idSchema } from '../../core/names.ts';
import { startOffers } from '../../core/view/offers.ts';
import { byOf } from '../access/caller.ts';
import { anyone, designer, participant, requireActor } from '../access/rules.ts';
import { failure, notFound } from '../errors.ts';
import { byKey, fileInput, wholeNumber } from '../inputs.ts';
import { textWithin } from '../limits.ts';
import { publishTried, suitesOf, tryFlows } from '../publishing/publish.ts';
import type { Services } from '../services.ts';

const MOST_FILES = 500;

const publishedFile = z.strictObject({
  name: z.string().max(4_096).describe("The file's name, for messages"),
  text: z.string(),
  base: z
    .int()
    .min(0)
    .optional()
    .describe('The version that was edited, or 0 for a new flow; refused if not the latest'),
});

function flowOf({ engine }: Services, key: string, version?: number) {
  const flow = engine.catalog.flow(key, version);
  if (!flow) throw notFound('flow', '流程', version === undefined ? key : `${key} v${version}`);
  return flow;
}

const findingsOf = ({ engine }: Services, file: z.infer<typeof flowSchema>) =>
  checkFlow(file, (key) => (key === file.key ? file : engine.catalog.flow(key)?.file));

function checkBase({ engine }: Services, key: string, base: number | undefined): void {
  const latest = engine.catalog.flow(key)?.version ?? 0;
  if (base === undefined || base === latest) return;
  throw failure(
    'stale-version',
    `The flow "${key}" is now at version ${latest}, which this was not made from. Look at that version first.`,
    `流程“${key}”的最新版本是第 ${latest} 版，本次修改并非基于该版本。请先查看该版本。`,
  );
}

const stampOf = (row: { version: number; publishedAt: number; publishedBy: string | null }) => ({
  version: row.version,
  publishedAt: row.publishedAt,
  publishedBy: row.publishedBy ?? undefined,
});

export const flows = {
  list: anyone
    .route({ method: 'GET', path: '/flows', summary: 'The current version of each flow' })
    .handler(async ({ context: { services } }) => {
      const { reader, engine } = services;
      const current = engine.catalog.flows();
      const [stamps, counts] = await Promise.all([
        reader.read('publications', {}),
        reader.read('unendedByFlow', undefined),
      ]);
      return current.flatMap(({ key, name, version }) =>
        stamps
          .filter((stamp) => stamp.key === key && stamp.version === version)
          .map((stamp) => ({
            key,
            name,
            ...stampOf(stamp),
            retired: engine.catalog.isRetired(key),
            running: counts.find(({ flow }) => flow === key)?.count ?? 0,
          })),
      );
    }),

  get: anyone
    .route({ method: 'GET', path: '/flows/{key}', summary: 'One version of a flow; by default the current one' })
    .input(byKey.extend({ version: wholeNumber.min(1).optional() }))
    .handler(async ({ input, context: { services } }) => {
      const { key, version, file } = flowOf(services, input.key, input.version);
      const text = await services.reader.read('flowText', { key, version });
      return { key, version, latest: flowOf(services, key).version, flow: file, text };
    }),

  versions: anyone
    .route({ method: 'GET', path: '/flows/{key}/versions', summary: 'Its versions, newest first' })
    .input(byKey)
    .handler(async ({ input, context: { services } }) => {
      const { key } = flowOf(services, input.key);
      return (await services.reader.read('publications', { key })).map(stampOf);
    }),

  family: designer
    .route({ method: 'POST', path: '/flow-families', summary: 'These flows and all that they start, as now published' })
    .input(z.strictObject({ keys: z.array(z.string().max(LIMITS.title)).max(MOST_FILES) }))
    .handler(({ input, context }) =>
      withStartedFlows(input.keys, (key) => context.services.engine.catalog.flow(key)?.file),
    ),

  startable: participant
    .route({ method: 'GET', path: '/people/{person}/flows', summary: 'The flows that a person may start' })
    .input(z.strictObject({ person: idSchema }))
    .handler(({ input: { person }, context: { services, caller } }) => {
      requireActor(caller, person);
      const { catalog } = services.engine;
      const open = catalog.flows().filter(({ key }) => !catalog.isRetired(key));
      return startOffers(person, catalog, open).map(({ key, name, version, file: { description } }) => ({
        key,
        name,
        version,
        description,
      }));
    }),

  check: designer
    .route({ method: 'POST', path: '/flow-checks', summary: "What is wrong with a flow's design" })
    .input(z.strictObject({ flow: flowSchema }))
    .handler(({ input, context }) => ({ findings: findingsOf(context.services, input.flow) })),

  read: designer
    .route({ method: 'POST', path: '/flow-files', summary: 'Read a flow file; changes nothing' })
    .input(fileInput)
    .handler(async ({ input: { file } }) => {
      const text = await textWithin(file, LIMITS.fileSize);
      return { flow: readFlow(text, file.name), text };
    }),

  publish: designer
    .route({
      method: 'POST',
      path: '/flows',
      summary: 'Prove flows, run their scenarios and publish them, all or none; an unchanged one keeps its version',
    })
    .input(z.strictObject({ files: z.array(publishedFile).min(1).max(MOST_FILES) }))
    .handler(async ({ input: { files }, context: { services, caller } }) => {
      const { drafts } = services.engine;
      const bases = files.map(({ name, text, base }) => ({ key: readFlow(text, name).key, base }));
      const before = () => {
        for (const { key, base } of bases) checkBase(services, key, base);
      };
      const flows = await services.inTurn(async () => {
        before();
        const suites = await Promise.all(bases.map(async ({ key }) => [key, await suitesOf(services, key)] as const));
        return publishTried(services, files, await tryFlows(services, files, new Map(suites)), byOf(caller), {
          before,
        });
      });
      // Without a base it came from a file, and a draft of the same key is someone else's work.
      for (const { key, base } of bases) {
        if (base !== undefined) await drafts.remove(key);
      }
      return { flows };
    }),

  restore: designer
    .route({ method: 'POST', path: '/flows/{key}/restore', summary: 'Publish an earlier version again, as the newest' })
    .input(byKey.extend({ version: z.int().min(1) }))
    .handler(async ({ input, context: { services, caller } }) => {
      const { key, version } = flowOf(services, input.key, input.version);
      const files = [{ name: `${key} v${version}`, text: await services.reader.read('flowText', { key, version }) }];
      // The saved scenarios describe the version being left, so they must not stand in the way of going back.
      const [restored] = await services.inTurn(async () =>
        publishTried(services, files, await tryFlows(services, files, new Map()), byOf(caller)),
      );
      return { key, version, ...restored };
    }),

  retire: designer
    .route({ method: 'PUT', path: '/flows/{key}/retired', summary: 'Stop a flow being started, or allow it again' })
    .input(byKey.extend({ retired: z.boolean() }))
    .handler(async ({ input, context: { services, caller } }) => {
      await services.engine.catalog.retire(flowOf(services, input.key).key, input.retired, byOf(caller));
    }),
};
