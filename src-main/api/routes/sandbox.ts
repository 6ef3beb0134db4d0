import type { FlowFile } from '../../core/flow/schema.ts';
import { flowsStartedBy } from '../../core/flow/started.ts';
import { reachableFrom } from '../../core/graph.ts';
import type { CopiedDocument } from '../../core/scenario/copy.ts';
import type { Engine } from '../../engine/engine.ts';
import { mailOf, readFamily, readSteps } from '../../store/instances.ts';
import { resourcePath } from '../../store/paths.ts';
import { byOf, clearanceOf } from '../access/caller.ts';
import { admin, designer } from '../access/rules.ts';
import { failure, notFound } from '../errors.ts';
import { byId } from '../inputs.ts';

async function familyOf(engine: Engine, id: string): Promise<CopiedDocument[]> {
  const asked = await engine.read((rows) => rows.instance(id));
  if (!asked) throw notFound('instance', '流程实例', id);
  const ids = await readFamily(engine.db, asked.family);
  const members = await engine.read((rows) =>
    ids
      .flatMap((one) => rows.instance(one) ?? [])
      .map((instance) => ({ instance, participants: [...rows.participants(instance.id)] })),
  );
  return Promise.all(
    members.map(async (member) => {
      const { id: instance, revision } = member.instance;
      const mail = engine.db
        .selectFrom('T_Mail')
        .selectAll()
        .where('instance', '=', instance)
        .where('kind', '<>', 'refused');
      return {
        ...member,
        steps: await readSteps(engine.db, instance, 1, revision),
        mail: (await mail.where('step', '<=', revision).orderBy('step').execute()).map(mailOf),
      };
    }),
  );
}

function versionsOf({ catalog }: Engine, key: string): FlowFile[] {
  const length = catalog.flow(key)?.version ?? 0;
  return Array.from({ length }, (_, index) => catalog.flow(key, index + 1)?.file ?? []).flat();
}

export const sandbox = {
  samplePeople: designer
    .route({ method: 'GET', path: '/sample-directory', summary: "The sample company's people, to try a flow with" })
    .handler(async () => {
      const { loadDirectory } = await import('../../interchange/scenarios.ts');
      return loadDirectory(resourcePath('sample', 'people.csv'));
    }),

  copy: admin
    .route({
      method: 'POST',
      path: '/instances/{id}/copy',
      summary: 'A document and its family, for the stepper; changes nothing',
    })
    .input(byId)
    .handler(async ({ input: { id }, context: { services, caller } }) => {
      const { engine } = services;
      const documents = await familyOf(engine, id);
      if (documents.some(({ instance }) => instance.secrecy > clearanceOf(services, caller.person))) {
        throw failure(
          'forbidden',
          'This document, or one of its family, is above your clearance. Ask an admin who is cleared for it.',
          '该文件或其关联文件的密级高于你的权限，请交给具备相应密级的管理员。',
        );
      }
      await engine.audit({ by: byOf(caller), action: 'instance.copy', subject: id });
      const keys = reachableFrom(
        documents.map(({ instance }) => instance.flow),
        (key) => versionsOf(engine, key).flatMap(flowsStartedBy),
      );
      return { documents, flows: [...keys].flatMap((key) => versionsOf(engine, key)), now: engine.clock.now() };
    }),
};
