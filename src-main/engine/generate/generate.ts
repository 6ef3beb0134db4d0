import type { GenerateEffect } from '../../core/decision.ts';
import { isWaitingOn } from '../../core/tree/waits.ts';
import { readSteps } from '../../store/instances.ts';
import { insertQueueRows } from '../../store/queue-rows.ts';
import { readTemplate } from '../../zones/templates.ts';
import { type Context, readRows } from '../context.ts';
import type { Sequel } from '../effects.ts';
import { systemRow } from '../job.ts';
import { fillElsewhere } from './filler.ts';
import { tagsOf } from './tags.ts';

/** Fills the templates and stores the results. Undefined if the document no longer waits for them. */
export async function generate(context: Context, effect: GenerateEffect): Promise<Sequel | undefined> {
  const { workspace, catalog, contents } = context;
  const { visit, step } = effect;
  const { instance, steps } = await readRows(context, async (rows, { db }) => ({
    instance: await rows.run(() => rows.instance(effect.instance)),
    steps: await readSteps(db, effect.instance),
  }));
  if (!instance || !isWaitingOn(instance, visit)) return undefined;
  const flow = catalog.flow(instance.flow, instance.version);
  if (!flow) throw new Error(`Version ${instance.version} of the flow "${instance.flow}" is not known.`);
  const log = steps.map(({ entry }) => entry).filter((entry) => entry.step <= step);
  const source = { instance, flow, log, directory: catalog.directory, timeZone: catalog.settings.timeZone };

  const made: string[] = [];
  for (const { template: name, fields } of effect.documents) {
    const template = await readTemplate(workspace, name);
    if (!template) throw new Error(`There is no template "${name}". Add it under File zones, Templates.`);
    const { bytes, error } = await fillElsewhere({ template, tags: tagsOf({ ...source, fields }) });
    if (!bytes) throw new Error(`The template "${name}" cannot be filled: ${error}`);
    made.push((await contents.put([bytes])).content);
  }
  return async (session) => {
    const rows = [systemRow(context, { action: 'generated', instance: instance.id, visit, contents: made })];
    await insertQueueRows(session, rows);
    return rows;
  };
}
