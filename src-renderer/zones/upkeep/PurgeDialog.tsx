import { useMutation, useQuery } from '@tanstack/react-query';
import { Alert, App, Button } from 'antd';
import { formatSize } from '../../../src-main/core/sizes.ts';
import { api, client, type Outputs } from '../../shared/api.ts';
import { Dialog } from '../../shared/Dialog.tsx';
import { ErrorAlert } from '../../shared/errors.tsx';
import { Loaded } from '../../shared/states.tsx';
import { useCommon } from '../../shared/strings.ts';
import { StateTag } from '../../shared/tags.tsx';
import { useT } from '../strings.ts';

function Doomed({ days, instances, files, listed, contents, freed }: Outputs['upkeep']['previewPurge']) {
  const t = useT();
  return (
    <>
      <div className="lz-soft">{t('purge.hint', { days })}</div>
      {instances + contents === 0 && <Alert type="success" showIcon title={t('purge.nothing')} />}
      {contents > 0 && (
        <Alert type="warning" showIcon title={t('purge.contents', { count: contents, size: formatSize(freed) })} />
      )}
      {instances > 0 && (
        <>
          <Alert type="warning" showIcon title={t('purge.folders', { count: instances, files })} />
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
          <ul className="zone-differences zone-report" tabIndex={0}>
            {listed.map((one) => (
              <li key={one.instance}>
                <StateTag state={one.state} />
                <span className="zone-name">{one.title ?? one.instance}</span>
                <span className="zone-facts lz-faint">
                  {t('files', { count: one.files })} · {formatSize(one.bytes)}
                </span>
              </li>
            ))}
          </ul>
        </>
      )}
    </>
  );
}

export function PurgeDialog({ onClose }: { onClose(): void }) {
  const t = useT();
  const common = useCommon();
  const { message } = App.useApp();
  const preview = useQuery(api.upkeep.previewPurge.queryOptions({ gcTime: 0, retry: false }));
  const { asOf = 0, instances = 0, contents = 0 } = preview.data ?? {};
  const purge = useMutation({
    mutationFn: () => client.upkeep.purge({ asOf }),
    onSuccess({ freed }) {
      void message.success(t('purge.done', { size: formatSize(freed) }));
      onClose();
    },
  });
  const footer = (
    <>
      <Button onClick={onClose}>{common('cancel')}</Button>
      <Button
        type="primary"
        danger
        disabled={instances + contents === 0}
        loading={purge.isPending}
        onClick={() => purge.mutate()}
      >
        {t('purge.confirm')}
      </Button>
    </>
  );
  return (
    <Dialog atTop width={640} title={t('purge.title')} footer={footer} onCancel={onClose}>
      <div className="lz-stack">
        <Loaded query={preview}>{(doomed) => <Doomed {...doomed} />}</Loaded>
        <ErrorAlert error={purge.error} />
      </div>
    </Dialog>
  );
}
