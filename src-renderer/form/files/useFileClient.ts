import type { Attachment } from '../../../src-main/core/instance.ts';
import { client as engine } from '../../shared/api.ts';
import { useBackend } from '../../shared/backend.ts';
import { type OnProgress, type Remote, uploadFile } from '../../shared/transfer.ts';

/** The form's one way to a document's bytes. The stepper's sandbox takes and gives each file whole, and has no zones. */
export function useFileClient() {
  const { client } = useBackend();
  const inEngine = client === engine;

  const upload = (file: File, onProgress: OnProgress, signal: AbortSignal) =>
    inEngine ? uploadFile(file, onProgress, signal) : client.files.upload({ file });

  function remoteOf(instance: string, { name, size, content }: Attachment): Remote {
    if (inEngine) {
      const path = `/instances/${encodeURIComponent(instance)}/files/${content}`;
      return { name, size, path, read: (range) => client.files.download({ instance, content, ...range }) };
    }
    return { name, size, read: () => client.files.download({ instance, content }) };
  }

  return { inEngine, upload, remoteOf };
}
