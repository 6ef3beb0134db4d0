import { ExperimentOutlined, SaveOutlined } from '@ant-design/icons';
import { Button, Segmented } from 'antd';
import { useState } from 'react';
import { Page } from '../shared/Page.tsx';
import { Pill } from '../shared/tags.tsx';
import type { Subject } from './sandbox/opening.ts';
import { useStepping } from './sandbox/store.ts';
import { SaveDialog } from './scenarios/SaveDialog.tsx';
import { Scenarios } from './scenarios/Scenarios.tsx';
import { useT } from './strings.ts';
import { Tools } from './tools/Tools.tsx';
import { DeskPane } from './walk/DeskPane.tsx';
import { LivePath } from './walk/LivePath.tsx';
import { Setup } from './walk/Setup.tsx';
import { Steps } from './walk/Steps.tsx';
import { Waiting } from './walk/Waiting.tsx';

type Tab = 'walk' | 'scenarios';

/** Without a subject it holds a copy of a live document, which no scenario can begin with. */
export function Stepper({ subject, back }: { subject?: Subject; back: string }) {
  const t = useT();
  const { sandbox, flowKey } = useStepping();
  const [tab, setTab] = useState<Tab>('walk');
  const [saving, setSaving] = useState(false);

  return (
    <Page
      fill
      back={back}
      title={t(subject ? 'title' : 'copyTitle', { name: sandbox.workspace.world().flow(flowKey)?.name })}
      subtitle={
        <Pill tone="info" icon={<ExperimentOutlined />}>
          {t('sandbox')}
        </Pill>
      }
      actions={
        <>
          {subject && (
            <Segmented<Tab>
              aria-label={t('tabs.label')}
              options={(['walk', 'scenarios'] as const).map((value) => ({ value, label: t(`tabs.${value}`) }))}
              value={tab}
              onChange={setTab}
            />
          )}
          <Tools disabled={tab !== 'walk'} />
          {subject && (
            <Button
              type="primary"
              icon={<SaveOutlined aria-hidden />}
              disabled={tab !== 'walk' || sandbox.taken.length === 0}
              onClick={() => setSaving(true)}
            >
              {t('save.button')}
            </Button>
          )}
        </>
      }
    >
      {subject && tab === 'scenarios' && <Scenarios subject={subject} onPlay={() => setTab('walk')} />}
      <div className="stepper" hidden={tab !== 'walk'}>
        <div className="stepper-side">
          {subject && <Setup subject={subject} />}
          <Waiting />
          <Steps />
        </div>
        <LivePath />
        <DeskPane />
      </div>
      {subject && saving && <SaveDialog subject={subject} onClose={() => setSaving(false)} />}
    </Page>
  );
}
