import { skipToken, useMutation, useQuery } from '@tanstack/react-query';
import { App } from 'antd';
import { useState } from 'react';
import { api, client, type Inputs, queryClient } from '../shared/api.ts';
import { useT } from './strings.ts';

type Request = Inputs['directory']['import'];

export function usePeopleImport(onDone: () => void) {
  const t = useT();
  const { message } = App.useApp();
  const [deactivateUnlisted, setDeactivateUnlisted] = useState(false);
  const preview = useMutation({
    mutationFn: (request: Request) => client.directory.import({ ...request, dryRun: true }),
  });
  const load = useMutation({
    mutationFn: (request: Request) => client.directory.import(request),
    async onSuccess() {
      await queryClient.invalidateQueries({ queryKey: api.directory.key() });
      message.success(t('import.done'));
      onDone();
    },
  });
  const { variables: request, data: changes } = preview;
  const mayStrand = request && changes && changes.changed.length + changes.deactivated.length > 0;
  // Asked for by itself, since it searches every published flow.
  const impact = useQuery({
    queryKey: ['staff-list-impact', preview.submittedAt],
    queryFn: mayStrand
      ? ({ signal }) => client.directory.import({ ...request, dryRun: true, withImpact: true }, { signal })
      : skipToken,
    staleTime: 'static',
    gcTime: 0,
  });

  function look(file: File | undefined, deactivate: boolean) {
    setDeactivateUnlisted(deactivate);
    load.reset();
    if (file) preview.mutate({ file, deactivateUnlisted: deactivate });
  }

  return {
    look,
    deactivateUnlisted,
    file: request?.file,
    changes,
    impact,
    error: preview.error ?? load.error,
    reading: preview.isPending,
    loading: load.isPending,
    confirm: () => request && load.mutate(request),
  };
}
