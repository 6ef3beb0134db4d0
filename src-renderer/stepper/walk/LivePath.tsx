import { Select } from 'antd';
import { useMemo } from 'react';
import { FlowPath } from '../../canvas/FlowPath.tsx';
import { useNames } from '../../shared/directory.ts';
import { whenFreeToLeave } from '../../shared/navigation.ts';
import { useCommon } from '../../shared/strings.ts';
import { useStepping } from '../sandbox/store.ts';
import { useT } from '../strings.ts';

const NOTHING = { log: [], places: [] };

/** Where the document on show stands, whoever is acting. */
export function LivePath() {
  const t = useT();
  const common = useCommon();
  const names = useNames();
  const { sandbox, documents, focus, flowKey, item, look } = useStepping();
  const shown = documents[focus];
  const view = useMemo(() => shown && sandbox.view(shown.instance.id), [sandbox, shown]);
  const flow = view ? sandbox.flowOf(view) : sandbox.workspace.world().flow(flowKey);
  const { log, places } = view ?? NOTHING;
  const held = shown?.todo.find(({ id }) => id === item) ?? places[0] ?? log.flatMap(({ moves = [] }) => moves).at(-1);

  return (
    <div className="stepper-canvas">
      {documents.length > 1 && (
        <Select
          size="small"
          aria-label={t('document')}
          options={documents.map(({ instance }, value) => ({
            value,
            label: [
              `${value + 1}. ${sandbox.flowOf(instance)?.name}`,
              names.person(instance.starter.person),
              common(`state.${instance.state}`),
            ].join(' · '),
          }))}
          value={focus}
          onChange={(chosen) => whenFreeToLeave(() => look({ focus: chosen }))}
        />
      )}
      <div className="stepper-path">
        {flow && <FlowPath flow={flow.file} log={log} places={places} follow={held?.status} plain={!view} />}
      </div>
    </div>
  );
}
