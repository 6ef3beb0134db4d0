import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { useShowError } from './errors.tsx';
import { type Remote, saveRemote } from './transfer.ts';

/** `percent` is there while a large file is being written. */
export function useSaveCopy(remote: Remote) {
  const [percent, setPercent] = useState<number>();
  const { mutate, isPending } = useMutation({
    mutationFn: () => saveRemote(remote, (fraction) => setPercent(Math.floor(fraction * 100))),
    onSettled: () => setPercent(undefined),
    onError: useShowError(),
  });
  return { save: () => mutate(), isPending, percent };
}
