import { useMutation } from '@tanstack/react-query';
import { Alert, Button, Select } from 'antd';
import { useState } from 'react';
import { Opinion } from '../instances/actions/Opinion.tsx';
import { submitMany } from '../instances/actions/submit.ts';
import { TwoLines } from '../instances/list/DocumentList.tsx';
import { useTitle } from '../instances/useTitle.ts';
import type { Outputs } from '../shared/api.ts';
import { Dialog } from '../shared/Dialog.tsx';
import { useNames } from '../shared/directory.ts';
import { ErrorAlert } from '../shared/errors.tsx';
import { useLanguage } from '../shared/preferences.ts';
import { useCommon } from '../shared/strings.ts';
import { Pill } from '../shared/tags.tsx';
import { useT } from './strings.ts';
import { type BatchLine, type TodoRow, useBatch } from './useBatch.ts';

type Answer = Outputs['commands']['submitMany']['answers'][number];

export function BatchDialog({ actor, rows, onClose }: { actor: string; rows: TodoRow[]; onClose(): void }) {
  const t = useT();
  const common = useCommon();
  const title = useTitle();
  const [opinion, setOpinion] = useState('');
  const batch = useBatch(actor, rows, opinion.trim() || undefined);
  const send = useMutation({
    async mutationFn(lines: BatchLine[]) {
      const intents = lines.flatMap(({ intent }) => intent ?? []);
      const { answers } = await submitMany(intents);
      return new Map(intents.map(({ item }, index) => [item, answers[index]]));
    },
  });
  // Once sent, the items have closed, so the lines are shown as they were when the button was pressed.
  const locked = send.isPending || send.isSuccess;
  const lines = (locked && send.variables) || batch.lines;
  const count = lines.filter(({ intent }) => intent).length;
  const sent = [...(send.data?.values() ?? [])].filter((answer) => answer?.result !== 'refused').length;

  return (
    <Dialog
      width={860}
      atTop
      title={t('batch.title')}
      okText={t('batch.send', { count })}
      okButtonProps={{ disabled: count === 0 || lines.some(({ loading }) => loading) }}
      confirmLoading={send.isPending}
      onOk={() => send.mutate(lines)}
      onCancel={onClose}
      footer={
        send.data && (
          <Button type="primary" autoFocus onClick={onClose}>
            {common('close')}
          </Button>
        )
      }
    >
      <div className="action-body">
        {send.data ? (
          <Alert
            type={sent === rows.length ? 'success' : 'warning'}
            showIcon
            title={t('batch.summary', { sent, refused: rows.length - sent })}
          />
        ) : (
          <div className="lz-soft">{t('batch.hint')}</div>
        )}
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and once sent holds nothing else to focus */}
        <ul className="inbox-batch" tabIndex={0}>
          {lines.map((line) => (
            <li key={line.row.item}>
              <div>
                <TwoLines note={`${line.row.flowName} · ${line.row.statusName}`}>{title(line.row.title)}</TwoLines>
              </div>
              <Select
                aria-label={t('batch.disposal', { title: title(line.row.title) })}
                loading={line.loading}
                disabled={locked || line.disposals.length === 0}
                popupMatchSelectWidth={false}
                options={line.disposals.map(({ value, label, hint }) => ({ value, label, title: hint }))}
                value={line.intent?.disposal}
                onChange={(disposal) => batch.choose(line.row.item, disposal)}
              />
              <Outcome line={line} answer={send.data?.get(line.row.item)} />
            </li>
          ))}
        </ul>
        {!send.data && <Opinion value={opinion} onChange={setOpinion} phrases />}
        <ErrorAlert error={send.error} />
      </div>
    </Dialog>
  );
}

/** What would become of an item, and then what did. */
function Outcome({ line: { preview, blocked, disposals, loading }, answer }: { line: BatchLine; answer?: Answer }) {
  const t = useT();
  const names = useNames();
  const language = useLanguage();
  const refusal = answer ? answer.result === 'refused' && answer.words : (preview?.refusal ?? blocked)?.message;
  const onward = [
    ...(preview?.next ?? []).map(({ name, chosen }) => `→ ${name} · ${names.people(chosen, 3)}`),
    preview?.waitsForOthers && t('batch.waits'),
    preview?.state === 'completed' && !preview.waitsForOthers && !answer && t('batch.ends'),
    !loading && disposals.length === 0 && t('batch.openIt'),
  ];
  const result =
    answer && ({ applied: 'sent', queued: 'queued', spooled: 'queued', refused: 'refused' } as const)[answer.result];
  return (
    <div className="inbox-outcome lz-prose" data-refused={refusal ? true : undefined}>
      {result && <Pill tone={refusal ? 'danger' : 'success'}>{t(`batch.${result}`)}</Pill>}
      {refusal ? refusal[language] : onward.filter(Boolean).join('\n')}
    </div>
  );
}
