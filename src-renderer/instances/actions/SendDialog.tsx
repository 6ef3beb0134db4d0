import { Skeleton } from 'antd';
import { useState } from 'react';
import type { Flow } from '../../../src-main/core/flow/flow.ts';
import { nameOf } from '../../../src-main/core/flow/schema.ts';
import type { Offer, Offers } from '../../../src-main/core/view/types.ts';
import { ErrorAlert } from '../../shared/errors.tsx';
import { useLanguage } from '../../shared/preferences.ts';
import { useCommon } from '../../shared/strings.ts';
import { useT } from '../strings.ts';
import { Cards } from './Cards.tsx';
import { CommandDialog, type DialogProps } from './CommandDialog.tsx';
import { Labelled } from './Labelled.tsx';
import { Opinion } from './Opinion.tsx';
import { type Addressing, Recipients } from './Recipients.tsx';
import type { Choice, Desk } from './useActing.ts';
import { usePreview } from './usePreview.ts';

/** The send without a disposal, which brings back what a direct return parked. No disposal's key is empty. */
const BRING_BACK = '';

export function disposalCard(flow: Flow, key: string) {
  const disposal = flow.disposal(key) ?? { key, hint: undefined, against: undefined };
  return { value: key, label: nameOf(disposal), hint: disposal.hint, against: disposal.against };
}

interface SendDialogProps extends DialogProps {
  desk: Desk;
  offers: Offer[];
  unavailable: Offers['unavailable'];
}

export function SendDialog({ desk, offers, unavailable, ...dialog }: SendDialogProps) {
  const language = useLanguage();
  const t = useT();
  const common = useCommon();
  const { flow, view, item } = desk;
  const keys = offers
    .map(({ command }) => command.disposal ?? BRING_BACK)
    .sort((a, b) => Number(b === BRING_BACK) - Number(a === BRING_BACK));
  const [status] = useState(flow.nameOf(item?.status ?? ''));
  const [key, setKey] = useState(keys.find((value) => keys.length === 1 || !flow.disposal(value)?.against));
  const [opinion, setOpinion] = useState('');
  const [addressing, setAddressing] = useState<Addressing>({});

  const offer = offers.find(({ command }) => (command.disposal ?? BRING_BACK) === key);
  const disposal = flow.disposal(key ?? BRING_BACK);
  const choice: Choice | undefined = offer && { ...offer.command, ...addressing, opinion: opinion.trim() || undefined };
  const preview = usePreview(choice && dialog.acting.intentOf(choice), key);
  const { next = [], waitsForOthers, state, refusal } = preview.data ?? {};

  return (
    <CommandDialog
      {...dialog}
      title={t('send.title', { status })}
      verb={common('action.send')}
      choice={preview.isPending ? undefined : choice}
      refusal={refusal}
      danger={disposal?.against}
    >
      <Cards
        label={t('send.disposal')}
        options={[
          ...keys.map((value) =>
            value === BRING_BACK
              ? { value, label: t('send.bringBack'), hint: t('send.bringBackHint') }
              : disposalCard(flow, value),
          ),
          ...unavailable.map(({ disposal, refusal }) => ({
            ...disposalCard(flow, disposal),
            hint: refusal.message[language],
            disabled: true,
          })),
        ]}
        value={key}
        onChange={(chosen) => {
          setKey(chosen);
          setAddressing({});
        }}
      />
      {(preview.isLoading || next.length > 0 || waitsForOthers || state === 'completed') && (
        <Labelled label={t('send.next')}>
          {preview.data ? (
            <Recipients preview={preview.data} secrecy={view.secrecy} value={addressing} onChange={setAddressing} />
          ) : (
            <Skeleton.Input active block />
          )}
        </Labelled>
      )}
      <Opinion
        value={opinion}
        onChange={setOpinion}
        required={disposal?.requireOpinion}
        phrases={view.state !== 'draft'}
      />
      <ErrorAlert error={preview.error} />
    </CommandDialog>
  );
}
