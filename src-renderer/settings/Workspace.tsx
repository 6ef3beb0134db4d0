import { useMutation } from '@tanstack/react-query';
import { App, Button, Form, Input, Radio, Select } from 'antd';
import { LIMITS } from '../../src-main/core/limits.ts';
import { api, client, type Inputs } from '../shared/api.ts';
import { ErrorAlert } from '../shared/errors.tsx';
import { Panel } from '../shared/Page.tsx';
import { PeoplePicker } from '../shared/pickers/PeoplePicker.tsx';
import { refetching } from '../shared/refetching.ts';
import { useSession } from '../shared/session.ts';
import { useCommon } from '../shared/strings.ts';
import { Integrity } from './Integrity.tsx';
import { useT } from './strings.ts';

const TIME_ZONES = [...Intl.supportedValuesOf('timeZone'), 'UTC'].map((value) => ({ value }));

export function Workspace() {
  const t = useT();
  const common = useCommon();
  const { message } = App.useApp();
  const { workspace } = useSession();
  const save = useMutation({
    mutationFn: (values: Inputs['workspace']['update']) =>
      refetching(api.session.key(), client.workspace.update(values)),
    onSuccess: () => void message.success(t('saved')),
  });
  return (
    <div className="lz-workspace-settings">
      <Panel title={t('tab.workspace')}>
        <Form name="workspace" layout="vertical" initialValues={workspace} onFinish={save.mutate}>
          <Form.Item name="name" label={t('workspace.name')} rules={[{ required: true, whitespace: true }]}>
            <Input maxLength={LIMITS.name} />
          </Form.Item>
          <Form.Item name="mode" label={t('workspace.mode')} extra={t('workspace.modeHint')}>
            <Radio.Group
              options={(['production', 'test'] as const).map((value) => ({ value, label: t(`workspace.${value}`) }))}
            />
          </Form.Item>
          <Form.Item name="timeZone" label={t('workspace.timeZone')} extra={t('workspace.timeZoneHint')}>
            <Select showSearch options={TIME_ZONES} />
          </Form.Item>
          <Form.Item name="admins" label={t('workspace.admins')} extra={t('workspace.adminsHint')}>
            <PeoplePicker multiple />
          </Form.Item>
          <Form.Item name="designers" label={t('workspace.designers')} extra={t('workspace.designersHint')}>
            <PeoplePicker multiple />
          </Form.Item>
          <div className="lz-stack">
            <ErrorAlert error={save.error} />
            <div>
              <Button type="primary" htmlType="submit" loading={save.isPending}>
                {common('save')}
              </Button>
            </div>
          </div>
        </Form>
      </Panel>
      <Integrity />
    </div>
  );
}
