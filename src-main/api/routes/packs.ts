import { z } from 'zod';
import { templatesOf } from '../../core/flow/needs.ts';
import { withStartedFlows } from '../../core/flow/started.ts';
import { keySchema, nameSchema } from '../../core/names.ts';
import { flowPath } from '../../core/scenario/suite.ts';
import { MAX_PACK_BYTES, MOST_FLOWS, type Pack } from '../../interchange/pack/pack.ts';
import { readTemplate } from '../../zones/templates.ts';
import { byOf } from '../access/caller.ts';
import { admin, designer } from '../access/rules.ts';
import { elsewhere } from '../elsewhere.ts';
import { failure, notFound } from '../errors.ts';
import { fileInput, flag } from '../inputs.ts';
import { checkSize } from '../limits.ts';
import { DEPLOYMENT, type Deployment, planDeployment } from '../publishing/deploy.ts';
import { suitesOf } from '../publishing/publish.ts';
import type { Services } from '../services.ts';
import { download } from '../transfers.ts';

async function gather(services: Services, keys: string[]): Promise<Pack> {
  const { catalog, site, clock } = services.engine;
  const unknown = keys.find((key) => !catalog.flow(key));
  if (unknown !== undefined) throw notFound('published flow', '已发布的流程', unknown);
  const files = withStartedFlows(keys, (key) => catalog.flow(key)?.file);
  const flows = await Promise.all(
    files.map(async (flow) => {
      const { key } = flow;
      const version = catalog.flow(key)?.version ?? 1;
      const text = await services.reader.read('flowText', { key, version });
      return { flow, version, source: { name: flowPath(key), text }, suites: await suitesOf(services, key) };
    }),
  );
  const templates = new Map<string, Uint8Array>();
  for (const name of templatesOf(files)) {
    const template = await readTemplate(site, name);
    if (!template) throw notFound('template', '模板', name);
    templates.set(name, template);
  }
  return { workspace: catalog.settings.name, packedAt: new Date(clock.now()).toISOString(), flows, templates };
}

export const packs = {
  make: designer
    .route({ method: 'POST', path: '/packs', summary: 'Published flows with their sub-flows, templates and scenarios' })
    .input(z.strictObject({ keys: z.array(keySchema).min(1).max(MOST_FLOWS) }))
    .output(z.file())
    .handler(async ({ input: { keys }, context: { services, caller } }) => {
      const bytes = await elsewhere(services, 'writePack', await gather(services, keys));
      await services.engine.audit({ by: byOf(caller), action: 'pack', subject: keys.join(', ') });
      return download(new Blob([bytes]), `${keys[0]}.pack.zip`);
    }),

  deploy: admin
    .route({ method: 'POST', path: '/deployments', summary: 'Prove a pack here and publish it, all or nothing' })
    .input(
      fileInput.extend({
        dryRun: flag.default(false).describe('Only report what would happen'),
        signedOffBy: z.string().trim().pipe(nameSchema).optional().describe('Needed unless it is a dry run'),
      }),
    )
    .handler(({ input: { file, dryRun, signedOffBy }, context: { services, caller } }) => {
      checkSize(file, MAX_PACK_BYTES);
      if (!dryRun && signedOffBy === undefined)
        throw failure(
          'invalid-input',
          'signedOffBy: name who signed this deployment off.',
          'signedOffBy：请填写本次部署的批准人。',
        );
      return services.inTurn(async () => {
        const { report, carryOut } = await planDeployment(services, file);
        if (!dryRun && signedOffBy !== undefined) await carryOut(signedOffBy, byOf(caller));
        return { deployed: !dryRun, ...report };
      });
    }),

  deployments: designer
    .route({
      method: 'GET',
      path: '/deployments',
      summary: 'What was deployed here, and who signed it off; newest first',
    })
    .handler(async ({ context }) => {
      const entries = await context.services.engine.entries.list<Deployment>(DEPLOYMENT);
      return entries.map(({ name, body }) => ({ id: name, ...body })).sort((a, b) => b.at - a.at);
    }),
};
