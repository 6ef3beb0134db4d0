import {
  CheckCircleFilled,
  CloseCircleFilled,
  DeleteOutlined,
  DownloadOutlined,
  LoadingOutlined,
  PlayCircleOutlined,
  UploadOutlined,
} from '@ant-design/icons';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Button } from 'antd';
import { useEffect, useMemo } from 'react';
import type { Scenario } from '../../../src-main/core/scenario/file.ts';
import { clockOf } from '../../../src-main/core/scenario/run.ts';
import type { Suite } from '../../../src-main/core/scenario/suite.ts';
import { FlowPath } from '../../canvas/FlowPath.tsx';
import { api, client } from '../../shared/api.ts';
import { useConfirm } from '../../shared/confirm.ts';
import { ErrorAlert } from '../../shared/errors.tsx';
import { whenFreeToLeave } from '../../shared/navigation.ts';
import { useLanguage } from '../../shared/preferences.ts';
import { EmptyState, Loaded } from '../../shared/states.tsx';
import { useCommon } from '../../shared/strings.ts';
import { Pill } from '../../shared/tags.tsx';
import { OpenFileButton } from '../OpenFileButton.tsx';
import { useSearch } from '../proof/useSearch.ts';
import type { Subject } from '../sandbox/opening.ts';
import { useStepping } from '../sandbox/store.ts';
import { useT } from '../strings.ts';
import { Cover } from './Cover.tsx';
import { discard, download, keep, suiteOf } from './keeping.ts';
import { disposalNames } from './names.ts';

const NONE: never[] = [];

/** The scenarios kept with a flow, run on it as it is drafted, beside the disposals that they take. */
export function Scenarios({ subject: { flows, text }, onPlay }: { subject: Subject; onPlay(): void }) {
  const t = useT();
  const common = useCommon();
  const language = useLanguage();
  const confirm = useConfirm();
  const { flowKey, stage, play } = useStepping();
  const query = useQuery(api.scenarios.list.queryOptions({ input: { key: flowKey } }));
  const suites = query.data;
  const { search, start } = useSearch('scenarios');
  useEffect(() => {
    if (suites) start({ suites, flows });
  }, [suites, flows, start]);

  const results = search.status === 'done' ? search.result : undefined;
  const covered = useMemo(() => new Set(results?.flatMap(({ failure, taken }) => (failure ? [] : taken))), [results]);
  const failed = results?.filter(({ failure }) => failure).map(({ name }) => name) ?? [];
  const [flow] = flows;
  const uncovered = flow?.disposals.filter(({ key }) => !covered.has(key)) ?? [];

  const add = useMutation({
    async mutationFn(file: File) {
      const {
        scenarios,
        admins = stage.setup.admins,
        timeZone = stage.setup.timeZone,
      } = await client.scenarios.read({ file });
      await keep(flowKey, suiteOf({ ...stage.setup, admins, timeZone }, scenarios));
    },
  });
  const remove = (names: string[]) =>
    confirm(
      { title: t('scenarios.remove', { count: names.length }), content: names.slice(0, 5).join(common('separator')) },
      () => discard(flowKey, names),
    );
  const show = ({ setup }: Suite, scenario: Scenario) =>
    whenFreeToLeave(
      () => void play({ setup: { ...setup, flows }, clock: clockOf(scenario) }, scenario.steps).then(onPlay),
    );

  function row(suite: Suite, scenario: Scenario) {
    const { name } = scenario;
    const result = results?.find((one) => one.name === name);
    const { failure } = result ?? {};
    return (
      <li key={name}>
        {!result && <LoadingOutlined aria-label={common('loading')} />}
        {result && !failure && <CheckCircleFilled className="stepper-right" aria-label={t('scenarios.passed')} />}
        {failure && <CloseCircleFilled className="stepper-wrong" aria-label={t('scenarios.failed')} />}
        <div>
          {name}
          <small className={failure && 'stepper-wrong'}>
            {failure
              ? t('scenarios.failure', { step: failure.step, cause: failure.cause[language] })
              : t('scenarios.steps', { count: scenario.steps.length })}
          </small>
        </div>
        <Button
          type="text"
          icon={<PlayCircleOutlined />}
          title={t('scenarios.play')}
          aria-label={`${t('scenarios.play')} ${name}`}
          onClick={() => show(suite, scenario)}
        />
        <Button
          type="text"
          icon={<DeleteOutlined />}
          title={common('remove')}
          aria-label={`${common('remove')} ${name}`}
          onClick={() => remove([name])}
        />
      </li>
    );
  }

  return (
    <div className="stepper">
      <section className="stepper-scenarios" aria-label={t('tabs.scenarios')}>
        <Cover flows={flows}>
          <OpenFileButton
            accept=".yaml,.yml"
            icon={<UploadOutlined aria-hidden />}
            loading={add.isPending}
            onFile={add.mutate}
          >
            {t('scenarios.import')}
          </OpenFileButton>
          <Button
            icon={<DownloadOutlined aria-hidden />}
            disabled={!suites?.length}
            onClick={() => download(flowKey, suites ?? [], flows, text)}
          >
            {t('scenarios.export')}
          </Button>
        </Cover>
        <ErrorAlert error={add.error ?? (search.status === 'failed' && search.error)} />
        {flow && results && results.length > 0 && (
          <div className="lz-row" role="status">
            <Pill tone={failed.length > 0 ? 'danger' : 'success'}>
              {t('scenarios.summary', { passed: results.length - failed.length, failed: failed.length })}
            </Pill>
            <Pill tone={uncovered.length > 0 ? 'warning' : 'success'}>
              {t('scenarios.coverage', {
                taken: flow.disposals.length - uncovered.length,
                total: flow.disposals.length,
              })}
            </Pill>
            {failed.length > 1 && (
              <Button type="link" size="small" onClick={() => remove(failed)}>
                {t('scenarios.removeFailed')}
              </Button>
            )}
            {uncovered.length > 0 && (
              <small className="stepper-uncovered">
                {t('scenarios.uncovered', { names: disposalNames(flow, uncovered, common('separator')) })}
              </small>
            )}
          </div>
        )}
        <Loaded query={query}>
          {(kept) =>
            kept.length === 0 ? (
              <EmptyState icon={<PlayCircleOutlined />} title={t('scenarios.none')} hint={t('scenarios.noneHint')} />
            ) : (
              <ul>{kept.flatMap((suite) => suite.scenarios.map((scenario) => row(suite, scenario)))}</ul>
            )
          }
        </Loaded>
      </section>
      <div className="stepper-path">{flow && <FlowPath flow={flow} log={NONE} places={NONE} covered={covered} />}</div>
    </div>
  );
}
