import { useMutation } from '@tanstack/react-query';
import { App, Button, Select } from 'antd';
import { useState } from 'react';
import { nameOf } from '../../src-main/core/flow/schema.ts';
import { FlowPath } from '../canvas/FlowPath.tsx';
import { loadFlow, saveDraft } from '../designer/drafts.ts';
import type { Outputs } from '../shared/api.ts';
import { useShowError } from '../shared/errors.tsx';
import { saveFile } from '../shared/files.ts';
import { navigate } from '../shared/navigation.ts';
import { Panel } from '../shared/Page.tsx';
import { useLanguage } from '../shared/preferences.ts';
import { useCommon } from '../shared/strings.ts';
import { Pill } from '../shared/tags.tsx';
import { useT } from './strings.ts';

type Conversion = Outputs['imports']['convert'];

const TONES = { guard: 'danger', extension: 'warning', manual: 'warning', changed: 'neutral' } as const;
const NOTHING = [] as const;

function useOpenDrafts({ flows }: Conversion) {
  const t = useT();
  const common = useCommon();
  const { modal } = App.useApp();
  return useMutation({
    async mutationFn(shown: string) {
      const stored = await Promise.all(flows.map(({ key }) => loadFlow(key)));
      const keys = flows.flatMap(({ key }, index) => (stored[index] ? [key] : [])).join(', ');
      const question = { title: t('flows.replace', { keys }), content: t('flows.replaceHint') };
      const buttons = { okText: t('flows.replaceButton'), cancelText: common('cancel') };
      if (keys && !(await modal.confirm({ ...question, ...buttons }))) return;
      await Promise.all(flows.map((flow, index) => saveDraft({ flow, base: stored[index]?.published?.base ?? 0 })));
      navigate('designer', shown);
    },
    onError: useShowError(),
  });
}

export function Converted({ conversion, onReset }: { conversion: Conversion; onReset(): void }) {
  const t = useT();
  const language = useLanguage();
  const { file, format, flows, remarks, complete } = conversion;
  const [shown, setShown] = useState(0);
  const open = useOpenDrafts(conversion);
  const flow = flows[shown];
  if (!flow) return null;
  const size = { statuses: flow.statuses.length, disposals: flow.disposals.length, fields: flow.fields?.length ?? 0 };
  const lines = remarks.map(
    ({ kind, line, message }) => `${file}:${line ?? ''} [${t(`flows.kind.${kind}`)}] ${message[language]}\n`,
  );

  return (
    <div className="lz-stack">
      <div className="lz-row lz-imports-bar">
        <strong>{file}</strong>
        <Pill>{t(`flows.format.${format}`)}</Pill>
        <Pill tone={complete ? 'success' : 'warning'}>
          {complete
            ? t('flows.complete')
            : t('flows.open', { count: remarks.filter(({ kind }) => kind !== 'changed').length })}
        </Pill>
        <Button className="lz-imports-push" onClick={onReset}>
          {t('flows.another')}
        </Button>
        <Button type="primary" loading={open.isPending} onClick={() => open.mutate(flow.key)}>
          {t('flows.confirm')}
        </Button>
      </div>
      <div className="lz-imports-preview">
        <Panel
          flush
          title={flows.length > 1 ? t('flows.drawing') : nameOf(flow)}
          extra={
            flows.length > 1 ? (
              <Select
                aria-label={t('flows.drawing')}
                size="small"
                popupMatchSelectWidth={false}
                value={shown}
                options={flows.map((one, value) => ({ value, label: nameOf(one) }))}
                onChange={setShown}
              />
            ) : (
              <small className="lz-faint">{t('flows.size', size)}</small>
            )
          }
        >
          <FlowPath plain key={flow.key} flow={flow} log={NOTHING} places={NOTHING} />
        </Panel>
        <Panel
          flush
          title={t('flows.report')}
          extra={
            remarks.length > 0 && (
              <Button type="link" size="small" onClick={() => saveFile(new Blob(lines), `${file}.report.txt`)}>
                {t('flows.save')}
              </Button>
            )
          }
        >
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
          <ul className="lz-imports-remarks" tabIndex={0} aria-label={t('flows.report')}>
            {remarks.map(({ kind, line, flow: key, message }) => (
              <li key={`${key} ${message.en}`}>
                <div className="lz-row">
                  <Pill tone={TONES[kind]}>{t(`flows.kind.${kind}`)}</Pill>
                  <small className="lz-faint">
                    {[line && t('flows.atLine', { line }), flows.length > 1 && key].filter(Boolean).join(' · ')}
                  </small>
                </div>
                {message[language]}
              </li>
            ))}
            {remarks.length === 0 && <li className="lz-soft">{t('flows.same')}</li>}
          </ul>
        </Panel>
      </div>
    </div>
  );
}
