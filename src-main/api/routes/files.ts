import { z } from 'zod';
import { idSchema } from '../../core/names.ts';
import { participant } from '../access/rules.ts';
import { failure, notFound } from '../errors.ts';
import { checkSize, MAX_UPLOAD_BYTES } from '../limits.ts';
import { viewFor } from '../views.ts';

export const fileInput = z.strictObject({ file: z.file() });

/** The type never follows the name, so that no browser runs what a user uploaded. */
export const download = (blob: Blob, name: string): File =>
  new File([blob], name, { type: 'application/octet-stream' });

export const files = {
  upload: participant
    .route({ method: 'POST', path: '/files', summary: "Store a file's bytes, for a command's `attachments` to name" })
    .input(fileInput)
    .output(z.object({ content: z.string(), size: z.int() }))
    .handler(({ input: { file }, context: { services } }) => {
      const { contents, catalog } = services.engine;
      checkSize(file, Math.min(MAX_UPLOAD_BYTES, catalog.settings.maxFileBytes));
      return contents.put(file.stream());
    }),

  download: participant
    .route({ method: 'GET', path: '/instances/{instance}/files/{content}', summary: 'An attachment, present or past' })
    .input(z.strictObject({ instance: idSchema, content: idSchema, as: idSchema.optional() }))
    .output(z.file())
    .handler(async ({ input: { instance, content, as }, context: { services, caller } }) => {
      const { attachments, log } = await viewFor(services, caller, { id: instance, as });
      const named = [...attachments, ...log.flatMap((entry) => entry.attachments?.added ?? [])];
      const attachment = named.find((one) => one.content === content);
      if (!attachment) throw notFound('attachment', '附件', content);
      const blob = await services.engine.contents.open(content);
      if (blob) return download(blob, attachment.name);
      throw failure(
        'not-found',
        `The bytes of "${attachment.name}" are missing from Store/. Restore them from a backup.`,
        `Store/ 中缺少“${attachment.name}”的内容，请从备份恢复。`,
      );
    }),
};
