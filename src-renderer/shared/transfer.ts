import { desktop } from '../transport.ts';
import { client } from './api.ts';
import { clickDownload, saveFile } from './files.ts';

/** Small enough that no command waits long behind one on the window's line to the engine. */
const PART_BYTES = 1024 * 1024;
const SAVED_WHOLE_BYTES = 16 * PART_BYTES;

export type OnProgress = (fraction: number) => void;

export async function uploadFile(file: File, onProgress: OnProgress, signal?: AbortSignal) {
  const { files } = client;
  const { size } = file;
  if (size <= PART_BYTES) return files.upload({ file }, { signal });
  let upload: string | undefined;
  try {
    for (let offset = 0; ; offset += PART_BYTES) {
      signal?.throwIfAborted();
      onProgress(offset / size);
      const part = new File([file.slice(offset, offset + PART_BYTES)], 'part');
      const answer = await files.uploadPart({ file: part, upload, offset, size });
      if (answer.stored) return answer.stored;
      upload = answer.upload;
    }
  } catch (error) {
    // If the engine cannot hear this, it drops the parts by itself.
    if (upload) files.cancelUpload({ upload }).catch(() => {});
    throw error;
  }
}

/** A file that the page does not have yet. */
export interface Remote {
  name: string;
  size: number;
  /** Under /api/v1. Without one, it can only be read whole. */
  path?: string;
  read(range?: { offset: number; length: number }): Promise<Blob>;
}

/** Has the desktop app write the file, part by part. Gives the copy's id, unless its person cancelled. */
export async function copyToDisk(
  app: Desktop.Api,
  { name, size, read }: Remote,
  editing: boolean,
  onProgress: OnProgress,
) {
  const id = await app.beginCopy({ name, size, editing });
  if (id === undefined) return undefined;
  try {
    for (let offset = 0; offset < size; offset += PART_BYTES) {
      onProgress(offset / size);
      await app.writeCopy({ id, bytes: await (await read({ offset, length: PART_BYTES })).bytes() });
    }
    await app.endCopy(id);
    return id;
  } catch (error) {
    await app.dropCopy(id);
    throw error;
  }
}

/** A large file never passes through the page whole: a browser downloads it by itself, with its own progress. */
export async function saveRemote(remote: Remote, onProgress: OnProgress): Promise<void> {
  if (remote.size <= SAVED_WHOLE_BYTES || !remote.path) saveFile(await remote.read(), remote.name);
  else if (desktop) await copyToDisk(desktop, remote, false, onProgress);
  else clickDownload(`/api/v1${remote.path}`, remote.name);
}
