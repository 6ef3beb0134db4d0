import { z } from 'zod';
import { idSchema } from '../../core/names.ts';
import { chunksIn } from '../../zones/buffers.ts';
import { participant } from '../access/rules.ts';
import { notFound } from '../errors.ts';
import { fileInput, wholeNumber } from '../inputs.ts';
import { checkSize } from '../limits.ts';
import { download, notStored, rangeShape, storedBytes } from '../transfers.ts';
import { viewFor } from '../views.ts';

const storedSchema = z.object({ content: z.string(), size: z.int() });

export const files = {
  upload: participant
    .route({ method: 'POST', path: '/files', summary: "Store a file's bytes, for a command's `attachments` to name" })
    .input(fileInput)
    .output(storedSchema)
    .handler(async ({ input: { file }, context: { services } }) => {
      const { contents, catalog } = services.engine;
      checkSize(file, catalog.settings.maxFileBytes);
      return contents.put(await chunksIn(file)).catch(notStored);
    }),

  uploadPart: participant
    .route({ method: 'POST', path: '/file-parts', summary: 'Store a file in parts, sent in order' })
    .input(
      fileInput.extend({
        upload: idSchema.optional().describe('What the first part answered with'),
        offset: wholeNumber.min(0),
        size: wholeNumber.min(0).describe('Of the whole file'),
      }),
    )
    .output(z.object({ upload: z.string(), stored: storedSchema.optional().describe('With the last part') }))
    .handler(async ({ input: { file, ...part }, context: { services, caller } }) => {
      const { uploads, catalog } = services.engine;
      checkSize(part, catalog.settings.maxFileBytes);
      return uploads.add(caller.scope, { ...part, bytes: await chunksIn(file) }).catch(notStored);
    }),

  cancelUpload: participant
    .route({ method: 'DELETE', path: '/file-parts/{upload}', summary: 'Drop the parts sent so far' })
    .input(z.strictObject({ upload: idSchema }))
    .handler(({ input, context: { services, caller } }) => services.engine.uploads.cancel(caller.scope, input.upload)),

  download: participant
    .route({ method: 'GET', path: '/instances/{instance}/files/{content}', summary: 'An attachment, present or past' })
    .input(z.strictObject({ instance: idSchema, content: idSchema, as: idSchema.optional(), ...rangeShape }))
    .output(z.file())
    .handler(async ({ input: { instance, content, as, ...range }, context: { services, caller } }) => {
      const { attachments, log } = await viewFor(services, caller, { id: instance, as });
      const named = [...attachments, ...log.flatMap((entry) => entry.attachments?.added ?? [])];
      const attachment = named.find((one) => one.content === content);
      if (!attachment) throw notFound('attachment', '附件', content);
      const { blob, name, path } = await storedBytes(services, attachment);
      return download(blob, name, range, path);
    }),
};
