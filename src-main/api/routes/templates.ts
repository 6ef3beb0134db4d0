import { z } from 'zod';
import { nameSchema } from '../../core/names.ts';
import { fillElsewhere } from '../../engine/generate/filler.ts';
import {
  isTemplateName,
  listTemplates,
  MAX_TEMPLATE_BYTES,
  removeTemplate,
  writeTemplate,
} from '../../zones/templates.ts';
import { byOf } from '../access/caller.ts';
import { admin, designer } from '../access/rules.ts';
import { failure, notFound } from '../errors.ts';
import { fileInput } from '../inputs.ts';
import { checkSize } from '../limits.ts';
import { notStored } from '../transfers.ts';

export const templates = {
  list: designer
    .route({ method: 'GET', path: '/templates', summary: 'The Word templates, and the flows that use each' })
    .handler(async ({ context: { services } }) => {
      const { site, catalog } = services.engine;
      const flows = catalog.flows();
      return (await listTemplates(site)).map((template) => {
        const using = flows.filter((flow) =>
          flow.file.statuses.some(({ key }) =>
            flow.settings(key).generate?.some((one) => one.template === template.name),
          ),
        );
        return { ...template, usedBy: using.map(({ name }) => name) };
      });
    }),

  save: admin
    .route({ method: 'POST', path: '/templates', summary: 'Add a template, or replace the one of that name' })
    .input(fileInput.extend({ name: nameSchema.optional().describe("The file's by default") }))
    .handler(async ({ input: { file, name = file.name }, context: { services, caller } }) => {
      const { engine } = services;
      if (!isTemplateName(name)) {
        throw failure(
          'invalid-file',
          `"${name}" cannot be a template's name. Use a plain file name that ends in .docx.`,
          `“${name}”不能用作模板名称。请使用以 .docx 结尾的普通文件名。`,
        );
      }
      checkSize(file, MAX_TEMPLATE_BYTES);
      const template = await file.bytes();
      const { error } = await fillElsewhere({ template });
      if (error)
        throw failure(
          'invalid-file',
          `"${name}" cannot be a template: ${error.en}`,
          `“${name}”不能用作模板：${error.zh}`,
        );
      await writeTemplate(engine.site, name, template).catch(notStored);
      await engine.audit({ by: byOf(caller), action: 'template.save', subject: name });
      return { name };
    }),

  remove: admin
    .route({ method: 'DELETE', path: '/templates/{name}', summary: 'Remove a template' })
    .input(z.strictObject({ name: z.string().max(255) }))
    .handler(async ({ input: { name }, context: { services, caller } }) => {
      if (!(await removeTemplate(services.engine.site, name))) throw notFound('template', '模板', name);
      await services.engine.audit({ by: byOf(caller), action: 'template.remove', subject: name });
    }),
};
