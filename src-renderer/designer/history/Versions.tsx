import { useQuery } from '@tanstack/react-query';
import { Button } from 'antd';
import { api, client, type Outputs, queryClient } from '../../shared/api.ts';
import { useConfirm } from '../../shared/confirm.ts';
import { useNames } from '../../shared/directory.ts';
import { useShowError } from '../../shared/errors.tsx';
import { Pill } from '../../shared/tags.tsx';
import { useTime } from '../../shared/time.ts';
import { Section } from '../controls/Setting.tsx';
import { useT } from '../strings.ts';

interface VersionsProps {
  flowKey: string;
  versions: Outputs['flows']['versions'];
  onRestored(): void;
}

const refresh = () => queryClient.invalidateQueries({ queryKey: api.flows.key() });

export function Versions({ flowKey: key, versions, onRestored }: VersionsProps) {
  const t = useT();
  const time = useTime();
  const names = useNames();
  const confirm = useConfirm();
  const showError = useShowError();
  const { name, retired } = useQuery(api.flows.list.queryOptions()).data?.find((flow) => flow.key === key) ?? {};
  const setRetired = (value: boolean) => client.flows.retire({ key, retired: value }).then(refresh);

  const restore = (version: number) =>
    confirm(
      {
        title: t('history.restoreTitle', { version }),
        content: t('history.restoreHint'),
        okText: t('history.restore'),
      },
      () => client.flows.restore({ key, version }).then(refresh).then(onRestored),
    );
  const retire = () =>
    confirm(
      { title: t('history.retireTitle', { name }), content: t('history.retireHint'), okText: t('history.retire') },
      () => setRetired(true),
    );

  return (
    <Section title={t('history.versions')}>
      <ul className="versions">
        {versions.map(({ version, publishedAt, publishedBy }, index) => (
          <li key={version}>
            <strong>{t('list.version', { version })}</strong>
            <span className="lz-faint">
              {time.brief(publishedAt)} {publishedBy && names.person(publishedBy)}
            </span>
            {index === 0 ? (
              <Pill tone={retired ? 'neutral' : 'success'}>{t(retired ? 'history.retired' : 'history.current')}</Pill>
            ) : (
              <Button size="small" onClick={() => restore(version)}>
                {t('history.restore')}
              </Button>
            )}
          </li>
        ))}
      </ul>
      <Button danger={!retired} onClick={retired ? () => setRetired(false).catch(showError) : retire}>
        {t(retired ? 'history.resume' : 'history.retire')}
      </Button>
    </Section>
  );
}
