import type { GenerateEffect } from '../../core/decision.ts';
import { isWaitingOn } from '../../core/tree/waits.ts';
import { WordedError } from '../../core/words.ts';
import { readSteps } from '../../store/instances.ts';
import { readTemplate } from '../../zones/templates.ts';
import { type Context, readRows } from '../context.ts';
import type { Sequel } from '../effects.ts';
import { storingCommand } from '../job.ts';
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
  if (!flow) {
    const { version, flow: key } = instance;
    throw new WordedError(
      `Version ${version} of the flow "${key}" is not known.`,
      `找不到流程“${key}”的第 ${version} 版。`,
    );
  }
  const log = steps.map(({ entry }) => entry).filter((entry) => entry.step <= step);
  const source = { instance, flow, log, directory: catalog.directory, timeZone: catalog.settings.timeZone };

  const made: string[] = [];
  for (const { template: name, fields } of effect.documents) {
    const template = await readTemplate(workspace, name);
    if (!template) {
      throw new WordedError(
        `There is no template "${name}". Add it under File zones, Templates.`,
        `找不到模板“${name}”。请在“文件区”的模板区中添加。`,
      );
    }
    const { bytes, error } = await fillElsewhere({ template, tags: tagsOf({ ...source, fields }) });
    if (!bytes) {
      throw new WordedError(
        `The template "${name}" cannot be filled: ${error?.en}`,
        `模板“${name}”无法填写：${error?.zh}`,
      );
    }
    made.push((await contents.put([bytes])).content);
  }
  return storingCommand(context, { action: 'generated', instance: instance.id, visit, contents: made });
}
