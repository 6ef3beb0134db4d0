import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { client, type Inputs } from '../shared/api.ts';
import { useUnsavedGuard } from '../shared/navigation.ts';

export type Request = Inputs['imports']['osworkflow'];

export function useImport() {
  const [progress, setProgress] = useState({ done: 0, total: 0 });
  const run = useMutation({
    async mutationFn(request: Request) {
      setProgress({ done: 0, total: 0 });
      for await (const { report, ...reached } of await client.imports.osworkflow(request)) {
        if (report) return report;
        setProgress(reached);
      }
      return null;
    },
  });
  useUnsavedGuard(run.isPending && !run.variables.dryRun);
  return { run, progress };
}
export type Report = NonNullable<ReturnType<typeof useImport>['run']['data']>;
