import { Select } from 'antd';
import { useConfirm } from '../../shared/confirm.ts';
import type { Subject } from '../sandbox/opening.ts';
import { useStepping } from '../sandbox/store.ts';
import { useT } from '../strings.ts';

/** Which people and which version the walk begins with. */
export function Setup({ subject: { casts, flows, published } }: { subject: Subject }) {
  const t = useT();
  const confirm = useConfirm();
  const { stage, script, play } = useStepping();
  const { setup } = stage;
  const choices = (['real', 'sample'] as const).filter((name) => casts[name]);
  const cast = choices.find((name) => casts[name]?.directory === setup.directory);

  function changePeople(name: (typeof choices)[number]) {
    const begin = () => play({ ...stage, setup: { ...setup, ...casts[name] } }, []);
    if (script.length === 0) void begin();
    else confirm({ title: t('setup.again'), content: t('setup.againHint'), okText: t('setup.begin') }, begin);
  }

  function changeVersion(version: string) {
    const begins = published && version === 'published' ? [published.flow, ...flows.slice(1)] : flows;
    void play({ ...stage, setup: { ...setup, flows: begins } }, script);
  }

  return (
    <div className="stepper-setup">
      <Select
        size="small"
        aria-label={t('setup.people')}
        popupMatchSelectWidth={false}
        placeholder={t('setup.recorded')}
        options={choices.map((value) => ({ value, label: t(`setup.${value}`) }))}
        value={cast}
        onChange={changePeople}
      />
      {published && (
        <Select
          size="small"
          aria-label={t('setup.version')}
          popupMatchSelectWidth={false}
          options={[
            { value: 'draft', label: t('setup.draft') },
            { value: 'published', label: t('version', { version: published.version }) },
          ]}
          value={setup.flows[0] === published.flow ? 'published' : 'draft'}
          onChange={changeVersion}
        />
      )}
    </div>
  );
}
