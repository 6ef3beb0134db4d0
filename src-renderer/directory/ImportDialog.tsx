import { DownloadOutlined, FileExcelOutlined } from '@ant-design/icons';
import { useMutation } from '@tanstack/react-query';
import { Alert, App, Button, Modal, Table, Upload } from 'antd';
import { api, client, queryClient } from '../shared/api.ts';
import { useNames } from '../shared/directory.ts';
import { ErrorAlert, type Problem, problemsOf } from '../shared/errors.tsx';
import { saveFile } from '../shared/files.ts';
import { useLanguage } from '../shared/preferences.ts';
import { Loading } from '../shared/states.tsx';
import { useCommon } from '../shared/strings.ts';
import { useT } from './strings.ts';

/** The byte-order mark makes Excel open it as UTF-8. */
const TEMPLATES = {
  zh: '\ufeff工号,姓名,公司,上级公司,公司简称,部门,处室,职务,角色,组,上级,密级,在职,手机,邮箱,负责,分管,收文\r\n',
  en: '\ufeffid,name,company,parentCompany,companyShortName,department,room,post,roles,groups,manager,clearance,active,mobile,email,heads,supervises,receives\r\n',
};

export function ImportDialog({ onClose }: { onClose(): void }) {
  const t = useT();
  const common = useCommon();
  const language = useLanguage();
  const names = useNames();
  const { message } = App.useApp();
  const preview = useMutation({ mutationFn: (file: File) => client.directory.import({ file, dryRun: true }) });
  const load = useMutation({
    mutationFn: (file: File) => client.directory.import({ file }),
    async onSuccess() {
      await queryClient.invalidateQueries({ queryKey: api.directory.key() });
      message.success(t('import.done'));
      onClose();
    },
  });
  const { data: changes, variables: file } = preview;
  const error = preview.error ?? load.error;
  const problems = problemsOf(error);

  function choose(chosen: File) {
    load.reset();
    preview.mutate(chosen);
    return false;
  }

  return (
    <Modal
      open
      centered
      width={680}
      title={t('import.open')}
      onCancel={onClose}
      onOk={() => file && load.mutate(file)}
      okText={t('import.confirm')}
      cancelText={common('cancel')}
      okButtonProps={{ disabled: !changes, loading: load.isPending }}
      footer={(buttons) => (
        <div className="lz-import-foot">
          <Button
            type="link"
            icon={<DownloadOutlined aria-hidden />}
            onClick={() => saveFile(new Blob([TEMPLATES[language]]), t('import.templateName'))}
          >
            {t('import.template')}
          </Button>
          {buttons}
        </div>
      )}
    >
      <div className="lz-stack lz-import">
        <Upload.Dragger accept=".csv,.tsv,.txt,.xlsx,.xls" showUploadList={false} beforeUpload={choose}>
          <FileExcelOutlined aria-hidden className="lz-import-icon" />
          <div>{t('import.drop')}</div>
          <small className="lz-faint">{t('import.hint')}</small>
        </Upload.Dragger>
        {preview.isPending && <Loading />}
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
                    <div className="lz-soft">{names.people(changes[kind], 8)}</div>
                  </dd>
                </div>
              ))}
            </dl>
          </>
        )}
      </div>
    </Modal>
  );
}
