import {
  CaretRightOutlined,
  CheckCircleFilled,
  CloseCircleFilled,
  DownOutlined,
  ExclamationCircleFilled,
  QuestionCircleOutlined,
  UpOutlined,
} from '@ant-design/icons';
import { Button } from 'antd';
import { type ReactNode, useState } from 'react';
import { type FlowFile, nameOf } from '../../src-main/core/flow/schema.ts';
import { withNames } from '../../src-main/core/flow/with-names.ts';
import type { Scenario } from '../../src-main/core/scenario/file.ts';
import { useLanguage } from '../shared/preferences.ts';
import { isSettingName } from './controls/Setting.tsx';
import { UNFILLED } from './edits/conditions.ts';
import type { Problem } from './problems.ts';
import { useEditor, useFlow } from './store.ts';
import { useT } from './strings.ts';

const MOST_SHOWN = 200;

function elementOf(flow: FlowFile, { status, disposal, field }: Problem) {
  return (
    flow.disposals.find(({ key }) => key === disposal) ??
    flow.statuses.find(({ key }) => key === status) ??
    flow.fields?.find(({ key }) => key === field) ??
    flow
  );
}

interface ProblemsPanelProps {
  problems: readonly Problem[];
  /** How far the search of the routes has got. */
  proof: ReactNode;
  /** Only then is having no problems shown as good news. */
  exhaustive?: boolean;
  onPlay(scenario: Scenario): void;
}

export function ProblemsPanel({ problems, proof, exhaustive, onPlay }: ProblemsPanelProps) {
  const t = useT();
  const language = useLanguage();
  const flow = useFlow();
  const show = useEditor((state) => state.show);
  const [open, setOpen] = useState(true);
  const errors = problems.filter(({ severity }) => severity === 'error').length;
  const warnings = problems.length - errors;
  const textOf = (problem: Problem) => {
    const { unfilled = '', message } = problem;
    if (isSettingName(unfilled)) return t('problems.unfilled', { name: t(`setting.${unfilled}`) });
    if (message.en.includes(`"${UNFILLED}"`)) return t('problems.blank');
    return withNames(flow, problem)[language];
  };
  const lines = new Map(
    problems.slice(0, MOST_SHOWN).map((problem) => [elementOf(flow, problem).key + textOf(problem), problem]),
  );

  return (
    <section className="problems" aria-label={t('problems.title')}>
      <div className="problems-head">
        {problems.length === 0 ? (
          <div className="problems-summary" data-tone={exhaustive ? 'success' : 'neutral'}>
            {exhaustive ? <CheckCircleFilled aria-hidden /> : <QuestionCircleOutlined aria-hidden />}{' '}
            {t('problems.none')}
          </div>
        ) : (
          <button
            type="button"
            className="problems-summary"
            data-tone={errors ? 'danger' : 'warning'}
            title={t(errors ? 'problems.blocking' : 'problems.passing')}
            aria-expanded={open}
            onClick={() => setOpen(!open)}
          >
            {errors ? <CloseCircleFilled aria-hidden /> : <ExclamationCircleFilled aria-hidden />}
            {errors > 0 && <strong>{t('problems.errors', { count: errors })}</strong>}
            {warnings > 0 && <strong>{t('problems.warnings', { count: warnings })}</strong>}
            {open ? <DownOutlined aria-hidden /> : <UpOutlined aria-hidden />}
          </button>
        )}
        <div className="problems-proof">{proof}</div>
      </div>
      {open && problems.length > 0 && (
        <ul>
          {[...lines].map(([key, problem]) => (
            <li key={key}>
              <button
                type="button"
                className="problem"
                data-tone={problem.severity === 'error' ? 'danger' : 'warning'}
                onClick={() => show(problem)}
              >
                <span className="lz-pill">{nameOf(elementOf(flow, problem))}</span> {textOf(problem)}
              </button>
              {problem.scenario && (
                <Button
                  size="small"
                  icon={<CaretRightOutlined aria-hidden />}
                  onClick={() => problem.scenario && onPlay(problem.scenario)}
                >
                  {t('proof.play')}
                </Button>
              )}
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}
