import { useState } from 'react';
import type { Flow } from '../../../src-main/core/flow/flow.ts';
import type { DocumentView, Offers } from '../../../src-main/core/view/types.ts';
import { ActionBar } from '../../instances/actions/ActionBar.tsx';
import { useDesk } from '../../instances/actions/useDesk.ts';
import { Papers } from '../../instances/document/Papers.tsx';
import { Places } from '../../instances/document/Places.tsx';
import { Standing } from '../../instances/document/Standing.tsx';
import { Timeline } from '../../instances/document/Timeline.tsx';
import { outcomeName } from '../../instances/useOutcome.ts';
import { FOCUS_HOME } from '../../shared/focus.ts';
import { StateTag } from '../../shared/tags.tsx';
import { useStepping } from '../sandbox/store.ts';
import { useT } from '../strings.ts';
import '../../instances/document/document.css';

export function SandboxDesk({ view, flow, stored }: { view: DocumentView; flow: Flow; stored: Offers }) {
  const t = useT();
  const { item, look } = useStepping();
  const { desk, offers } = useDesk(view, flow, stored, item);
  const [step, setStep] = useState<number>();
  const outcome = outcomeName(flow, view.outcome);
  const showForm = () => setStep(undefined);
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold nothing else to focus */}
      <div className="stepper-paper" tabIndex={0} {...FOCUS_HOME}>
        <div className="lz-row">
          <StateTag state={view.state} />
          {outcome && <span className="lz-soft">{outcome}</span>}
          {view.version > 1 && <span className="lz-faint">{t('version', { version: view.version })}</span>}
        </div>
        <Papers desk={desk} unread={stored.unread} step={step} onBack={showForm} />
        <Places view={view} flow={flow} />
        <Timeline view={view} flow={flow} step={step} onStep={setStep} />
      </div>
      <ActionBar desk={desk} offers={offers} onShowForm={showForm}>
        <Standing desk={desk} items={stored.items} onItem={(chosen) => look({ item: chosen })} />
      </ActionBar>
    </>
  );
}
