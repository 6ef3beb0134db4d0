import { Button } from 'antd';
import { nameOf } from '../../../src-main/core/flow/schema.ts';
import { AddMenu, OrderButtons } from '../controls/buttons.tsx';
import { optionsOf } from '../controls/plain.tsx';
import { Section } from '../controls/Setting.tsx';
import { connect, reorderDisposal } from '../edits/structure.ts';
import { useEditorStore, useFlow } from '../store.ts';
import { useT } from '../strings.ts';
import { useNaming } from '../useNaming.ts';

/** A status's disposals in their order. It is also how the keyboard draws one. */
export function WaysOut({ status, ordered }: { status: string; ordered: boolean }) {
  const t = useT();
  const naming = useNaming();
  const flow = useFlow();
  const { edit, show } = useEditorStore().getState();
  const ways = flow.disposals.filter(({ from }) => from === status);
  return (
    <Section title={t('section.waysOut')}>
      {ordered && ways.length > 1 && <p className="setting-note">{t('hints.order')}</p>}
      <div className="setting">
        {ways.map((way, index) => {
          const target = nameOf(flow.statuses.find(({ key }) => key === way.to) ?? { key: way.to });
          const name = way.name ?? way.when ?? way.key;
          return (
            <div key={way.key} className="setting-row">
              <Button
                className="way"
                size="small"
                title={`${name} → ${target}`}
                onClick={() => show({ disposal: way.key })}
              >
                <span>{name}</span>
                <span className="lz-faint">→ {target}</span>
              </Button>
              {ways.length > 1 && (
                <OrderButtons
                  name={name}
                  index={index}
                  count={ways.length}
                  onMove={(to) => edit((current) => reorderDisposal(current, way.key, ways[to]?.key ?? way.key))}
                />
              )}
            </div>
          );
        })}
        <AddMenu
          options={optionsOf(flow.statuses)}
          onAdd={(to) => edit((current) => connect(current, status, to, naming))}
        >
          {t('add.disposal')}
        </AddMenu>
      </div>
    </Section>
  );
}
