import type { Attachment } from '../../../src-main/core/instance.ts';
import { useBackend } from '../../shared/backend.ts';
import type { Remote } from '../../shared/transfer.ts';

/** The form's one way to a document's bytes. */
export function useFileClient() {
  const { files } = useBackend().client;
  const remoteOf = (instance: string, { name, size, content }: Attachment): Remote => ({
    name,
    size,
    path: `/instances/${encodeURIComponent(instance)}/files/${content}`,
    read: (range) => files.download({ instance, content, ...range }),
  });
  return { files, remoteOf };
}
