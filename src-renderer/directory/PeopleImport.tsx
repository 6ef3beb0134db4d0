import { FileExcelOutlined } from '@ant-design/icons';
import { Alert, Checkbox, Table } from 'antd';
import { ImpactView } from '../operations/impact/ImpactView.tsx';
import { useNames } from '../shared/directory.ts';
import { ErrorAlert, type Problem, problemsOf } from '../shared/errors.tsx';
import { FileDrop } from '../shared/FileDrop.tsx';
import { useLanguage } from '../shared/preferences.ts';
import { Loading } from '../shared/states.tsx';
import { useT } from './strings.ts';
import type { usePeopleImport } from './usePeopleImport.ts';
import './directory.css';

const NAMES_SHOWN = 200;

/** Takes a staff list, and shows what importing it would do. */
export function PeopleImport({ state }: { state: ReturnType<typeof usePeopleImport> }) {
  const t = useT();
  const language = useLanguage();
  const names = useNames();
  const { look, deactivateUnlisted, file, changes, impact, error, reading } = state;
  const problems = problemsOf(error);
  return (
    <div className="lz-stack lz-import">
      <FileDrop
        icon={<FileExcelOutlined />}
        title={t('import.drop')}
        hint={t('import.hint')}
        onFiles={([chosen]) => look(chosen, deactivateUnlisted)}
      />
      <Checkbox checked={deactivateUnlisted} onChange={({ target }) => look(file, target.checked)}>
        {t('import.deactivateUnlisted')}
      </Checkbox>
      {reading && <Loading />}
      {problems.length === 0 && <ErrorAlert error={error} />}
      {problems.length > 0 && (
        <>
          <Alert type="error" showIcon title={t('import.refused', { file: file?.name })} />
          <Table
            size="small"
            pagination={{ pageSize: 5, hideOnSinglePage: true, showSizeChanger: false }}
            dataSource={problems.map((problem, key) => ({ ...problem, key }))}
            columns={[
              { title: t('import.row'), dataIndex: 'line', width: 64 },
              { title: t('import.problem'), render: (problem: Problem) => problem.message[language] },
            ]}
          />
        </>
      )}
      {changes && !error && (
        <>
          <Alert type="success" showIcon title={t('import.ready', { file: file?.name })} />
          <dl className="lz-import-changes">
            {(['added', 'changed', 'deactivated'] as const).map((kind) => (
              <div key={kind}>
                <dt>{t(`import.${kind}`)}</dt>
                <dd>
                  <strong>{changes[kind].length}</strong>
                  <div className="lz-soft" tabIndex={changes[kind].length > 0 ? 0 : undefined}>
                    {names.people(changes[kind], NAMES_SHOWN)}
                  </div>
                </dd>
              </div>
            ))}
          </dl>
          {impact.isLoading && <Loading label={t('import.checking')} />}
          <ErrorAlert error={impact.error} />
          {impact.data?.impact && <ImpactView impact={impact.data.impact} />}
        </>
      )}
    </div>
  );
}
