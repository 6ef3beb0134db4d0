import { useMutation, useQuery } from '@tanstack/react-query';
import { Alert, App, Input } from 'antd';
import { useId, useState } from 'react';
import { LIMITS } from '../../../src-main/core/limits.ts';
import { Labelled } from '../../instances/actions/Labelled.tsx';
import { api, client, type Outputs, queryClient } from '../../shared/api.ts';
import { Dialog } from '../../shared/Dialog.tsx';
import { ErrorAlert } from '../../shared/errors.tsx';
import { useLanguage } from '../../shared/preferences.ts';
import { Loading } from '../../shared/states.tsx';
import { useCommon } from '../../shared/strings.ts';
import { Pill } from '../../shared/tags.tsx';
import { useTime } from '../../shared/time.ts';
import { useT } from '../strings.ts';

const TONES = { new: 'success', changed: 'warning', unchanged: 'neutral' } as const;

/** Shows a dry run, and deploys once it is clean and someone is named as signing it off. */
export function DeployDialog({ file, onClose }: { file: File; onClose(): void }) {
  const t = useT();
  const { message } = App.useApp();
  const [signedOffBy, setSignedOffBy] = useState('');
  const plan = useQuery({
    queryKey: ['dry run', useId()],
    queryFn: () => client.packs.deploy({ file, dryRun: true }),
    staleTime: 'static',
    gcTime: 0,
  });
  const deploy = useMutation({
    mutationFn: () => client.packs.deploy({ file, signedOffBy }),
    async onSuccess() {
      await queryClient.invalidateQueries({ queryKey: api.packs.key() });
      void message.success(t('deploy.done'));
      onClose();
    },
  });
  const sound = plan.data?.problems.length === 0;

  return (
    <Dialog
      atTop
      width={680}
      title={t('deploy.title', { name: file.name })}
      okText={t('deploy.button')}
      okButtonProps={{ disabled: !sound || signedOffBy.trim() === '' }}
      confirmLoading={deploy.isPending}
      onOk={() => deploy.mutate()}
      onCancel={onClose}
    >
      <div className="lz-stack">
        {plan.isPending && <Loading label={t('deploy.proving')} />}
        {plan.data && <Report report={plan.data} />}
        {sound && (
          <Labelled label={t('deploy.signedOffBy')} hint={t('deploy.signHint')} required>
            <Input
              aria-label={t('deploy.signedOffBy')}
              aria-required
              maxLength={LIMITS.name}
              value={signedOffBy}
              onChange={({ target }) => setSignedOffBy(target.value)}
            />
          </Labelled>
        )}
        <ErrorAlert error={plan.error ?? deploy.error} />
      </div>
    </Dialog>
  );
}

function Report({ report }: { report: Outputs['packs']['deploy'] }) {
  const t = useT();
  const common = useCommon();
  const time = useTime();
  const language = useLanguage();
  const { flows, templates, missingExtensions, missingSeries, problems } = report;
  const list = (names: string[]) => ({ names: names.join(common('separator')) });
  return (
    <>
      <span className="lz-soft">
        {t('deploy.origin', { from: report.from, time: time.dateTime(Date.parse(report.packedAt)) })}
      </span>
      <ul className="stepper-contents">
        {flows.map(({ key, name, change, version, retired, exhaustive, scenarios, warnings }) => (
          <li key={key}>
            <div className="lz-row">
              <strong>{name}</strong>
              <Pill tone={TONES[change]}>
                {t(`deploy.${change}`)} · {t('version', { version })}
              </Pill>
              {retired && <Pill>{t('release.retired')}</Pill>}
              <small>
                {t(exhaustive ? 'deploy.exhaustive' : 'deploy.partial')} ·{' '}
                {t(scenarios.total > 0 ? 'deploy.scenarios' : 'deploy.noScenarios', scenarios)}
              </small>
            </div>
            {warnings.length > 0 && (
              <details>
                <summary>{t('deploy.warnings', { count: warnings.length })}</summary>
                <div className="lz-prose">{warnings.map((words) => words[language]).join('\n')}</div>
              </details>
            )}
          </li>
        ))}
        {templates.map(({ name, change }) => (
          <li key={name} className="lz-row">
            {name} <Pill tone={TONES[change]}>{t(`deploy.${change}`)}</Pill> <small>{t('deploy.template')}</small>
          </li>
        ))}
      </ul>
      {missingExtensions.length > 0 && (
        <Alert type="warning" showIcon title={t('deploy.missingExtensions', list(missingExtensions))} />
      )}
      {missingSeries.length > 0 && (
        <Alert type="warning" showIcon title={t('deploy.missingSeries', list(missingSeries))} />
      )}
      {problems.length > 0 && (
        <Alert
          type="error"
          showIcon
          title={t('deploy.blocked')}
          description={
            <div className="lz-prose">
              {problems
                .map(({ file, line, message }) => `${[file, line].filter(Boolean).join(':')} ${message[language]}`)
                .join('\n')}
            </div>
          }
        />
      )}
    </>
  );
}
