import { FileUnknownOutlined, WarningOutlined } from '@ant-design/icons';
import { useQuery } from '@tanstack/react-query';
import { Button } from 'antd';
import { useEffect, useId, useState } from 'react';
import { hrefOf, useRoute } from '../shared/navigation.ts';
import { useLanguage } from '../shared/preferences.ts';
import { useWorkspace } from '../shared/session.ts';
import { EmptyState, Loaded } from '../shared/states.tsx';
import { useOpening } from './open.ts';
import { Release } from './release/Release.tsx';
import { Stepper } from './Stepper.tsx';
import { openCopy, openFlow } from './sandbox/opening.ts';
import { SandboxProvider } from './sandbox/SandboxProvider.tsx';
import { useT } from './strings.ts';
import './stepper.css';

/** Once for each opening: nothing that happens in the workspace afterwards reaches the sandbox. */
const useOnce = <Data,>(queryFn: () => Promise<Data>) =>
  useQuery({ queryKey: ['stepper', useId()], queryFn, staleTime: 'static', gcTime: 0, structuralSharing: false });

function FlowStepper({ flowKey }: { flowKey: string }) {
  const t = useT();
  const language = useLanguage();
  const { session, directory } = useWorkspace();
  const [{ opening }] = useState(useOpening.getState);
  useEffect(() => useOpening.setState({ opening: undefined }), []);
  const query = useOnce(() => openFlow(flowKey, opening, session, directory.data));
  const back = opening ? hrefOf('designer', flowKey) : hrefOf('stepper');
  return (
    <Loaded query={query}>
      {(subject) => {
        if (!subject) {
          return (
            <EmptyState icon={<FileUnknownOutlined />} title={t('missing', { key: flowKey })}>
              <Button href={hrefOf('stepper')}>{t('release.all')}</Button>
            </EmptyState>
          );
        }
        if ('errors' in subject) {
          return (
            <EmptyState
              icon={<WarningOutlined />}
              title={t('cannotRun')}
              hint={subject.errors
                .slice(0, 8)
                .map((words) => words[language])
                .join('\n')}
            >
              <Button href={hrefOf('designer', flowKey)}>{t('toDesigner')}</Button>
            </EmptyState>
          );
        }
        return (
          <SandboxProvider stepping={subject.stepping}>
            <Stepper subject={subject} back={back} />
          </SandboxProvider>
        );
      }}
    </Loaded>
  );
}

function CopyStepper({ id }: { id: string }) {
  const { session, directory } = useWorkspace();
  const query = useOnce(() => openCopy(id, session, directory.data));
  return (
    <Loaded query={query}>
      {(stepping) => (
        <SandboxProvider stepping={stepping}>
          <Stepper back={hrefOf('instances', id)} />
        </SandboxProvider>
      )}
    </Loaded>
  );
}

export default function TestAndRelease() {
  const [part, key] = useRoute().path;
  if (part === 'flow' && key) return <FlowStepper key={key} flowKey={key} />;
  if (part === 'copy' && key) return <CopyStepper key={key} id={key} />;
  return <Release />;
}
