import { z } from 'zod';
import { idSchema } from '../../core/names.ts';
import { chunksIn } from '../../zones/buffers.ts';
import { TooLarge } from '../../zones/contents.ts';
import { contentPath } from '../../zones/layout.ts';
import { StoredFile } from '../../zones/stored-file.ts';
import { troubleOf } from '../../zones/trouble.ts';
import { BrokenOff } from '../../zones/uploads.ts';
import { participant } from '../access/rules.ts';
import { failure, notFound } from '../errors.ts';
import { checkSize, tooLarge } from '../limits.ts';
import { wholeNumber } from '../paging.ts';
import type { Services } from '../services.ts';
import { viewFor } from '../views.ts';

export const fileInput = z.strictObject({ file: z.file() });

export const rangeShape = {
  offset: wholeNumber.min(0).optional().describe('The first byte wanted'),
  length: wholeNumber.min(0).optional().describe('How many; the rest by default'),
};
type Range = { offset?: number; length?: number };

/** `path` is where the blob is, if it is on disk. */
export function download(
  blob: Blob,
  name: string,
  { offset = 0, length = blob.size }: Range = {},
  path?: string,
): File {
  // The type never follows the name, so that no browser runs what a user uploaded.
  const [part, type] = [blob.slice(offset, offset + length), 'application/octet-stream'];
  return path ? new StoredFile(part, name, { path, offset, type }) : new File([part], name, { type });
}

export async function storedBytes({ engine }: Services, { name, content }: { name: string; content: string }) {
  const blob = await engine.contents.open(content);
  if (blob) return { name, blob, path: contentPath(engine.site, content) };
  throw failure(
    'not-found',
    `The bytes of "${name}" are missing from Store/. Ask an admin to repair the files, or to restore a backup.`,
    `Store/ 中缺少“${name}”的内容。请管理员修复文件，或从备份恢复。`,
  );
}

export function notStored(error: unknown): never {
  if (error instanceof TooLarge) throw tooLarge(error.limit);
  if (error instanceof BrokenOff) {
    throw failure(
      'conflict',
      'This upload was broken off, or a part came out of order. Send the file again.',
      '上传已中断，或分段顺序有误。请重新上传。',
    );
  }
  const cause = troubleOf(error);
  if (!cause) throw error;
  throw failure(
    'unavailable',
    `The file could not be stored: ${cause.en}. Ask an admin to see to it, then try again.`,
    `文件未能保存：${cause.zh}。请管理员处理后重试。`,
  );
}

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
