import { Checkbox, Radio } from 'antd';
import { useState } from 'react';
import type { InboxAction } from '../../../src-main/core/command.ts';
import type { Offer } from '../../../src-main/core/view/types.ts';
import { useDirectory } from '../../shared/directory.ts';
import { PeoplePicker } from '../../shared/pickers/PeoplePicker.tsx';
import { useSession } from '../../shared/session.ts';
import { useCommon } from '../../shared/strings.ts';
import { useT } from '../strings.ts';
import { CommandDialog, type DialogProps } from './CommandDialog.tsx';
import { type Heading, HeadingInputs } from './HeadingInputs.tsx';
import { Labelled } from './Labelled.tsx';
import { OfferChoice } from './OfferChoice.tsx';
import { Opinion } from './Opinion.tsx';
import { Recipients } from './Recipients.tsx';
import type { Choice, Desk } from './useActing.ts';
import { usePreview } from './usePreview.ts';

export type DialogAction = Exclude<InboxAction, 'start' | 'save' | 'send'>;

const PICKING = ['resend', 'circulate', 'addSigner', 'removeSigner', 'transfer', 'delegate'] as const;
const WITHOUT_OPINION: InboxAction[] = ['claim', 'release'];
const GRAVE: InboxAction[] = ['void', 'cancel'];

interface ActionDialogProps extends DialogProps {
  desk: Desk;
  action: DialogAction;
  offers: Offer[];
}

/** Every action but a send: which of its offers, for whom, and with what opinion. */
export function ActionDialog({ desk, action, offers, ...dialog }: ActionDialogProps) {
  const t = useT();
  const common = useCommon();
  const directory = useDirectory();
  const { actsAsAdmin } = useSession();
  const { view } = desk;
  const [offer, setOffer] = useState(offers[0] as Offer);
  const [people, setPeople] = useState<string[]>([]);
  const [opinion, setOpinion] = useState('');
  const [to, setTo] = useState<Record<string, string[]>>();
  const [reading, setReading] = useState<Pick<Choice, 'order' | 'wait'>>({});
  const [first] = useState<Heading>({ title: view.title, urgency: view.urgency, secrecy: view.secrecy });
  const [heading, setHeading] = useState(first);

  const { pick } = offer;
  const amended = Object.entries(heading).filter(([key, value]) => value !== first[key as keyof Heading]);
  const choice: Choice = {
    ...offer.command,
    ...reading,
    ...Object.fromEntries(amended),
    to: people.length > 0 ? people : to,
    opinion: opinion.trim() || undefined,
  };
  const ready =
    (!pick || pick.optional || people.length > 0) &&
    (action !== 'reply' || choice.opinion !== undefined) &&
    (action !== 'amend' || (amended.length > 0 && heading.title.trim() !== ''));
  const preview = usePreview(ready ? dialog.acting.intentOf(choice) : undefined, JSON.stringify(offer.command)).data;
  const peopleLabel = t(`dialog.people.${PICKING.find((picking) => picking === action) ?? 'other'}`);
  const picker = { 'aria-label': peopleLabel, among: pick?.among, except: pick?.except };
  const secrecy = action === 'removeSigner' ? 0 : view.secrecy;

  return (
    <CommandDialog
      {...dialog}
      title={common(`action.${action}`)}
      choice={ready ? choice : undefined}
      refusal={preview?.refusal}
      danger={GRAVE.includes(action)}
    >
      <div className="lz-soft">{t(`explain.${action}`)}</div>
      <OfferChoice
        desk={desk}
        offers={offers}
        value={offer}
        onChange={(chosen) => {
          if (chosen.command.status !== offer.command.status) setPeople([]);
          setTo(undefined);
          setOffer(chosen);
        }}
      />
      {pick && (
        <Labelled
          label={peopleLabel}
          required={!pick.optional}
          hint={pick.optional && action === 'resend' ? t('dialog.samePeople') : undefined}
        >
          {pick.count === 'one' ? (
            <PeoplePicker
              {...picker}
              secrecy={secrecy}
              value={people[0]}
              onChange={(id) => setPeople(id ? [id] : [])}
            />
          ) : (
            <PeoplePicker
              {...picker}
              multiple
              secrecy={secrecy}
              ordered={reading.order === 'inTurn'}
              value={people}
              onChange={setPeople}
            />
          )}
        </Labelled>
      )}
      {action === 'circulate' && (
        <Labelled label={t('dialog.order')}>
          <Radio.Group
            aria-label={t('dialog.order')}
            options={(['together', 'inTurn'] as const).map((value) => ({ value, label: t(`dialog.orders.${value}`) }))}
            value={reading.order ?? 'together'}
            onChange={({ target }) => setReading({ ...reading, order: target.value })}
          />
        </Labelled>
      )}
      {action === 'circulate' && desk.item && !desk.item.capacity && (
        <Checkbox
          checked={reading.wait}
          onChange={({ target }) => setReading({ ...reading, wait: target.checked || undefined })}
        >
          {t('dialog.wait')}
        </Checkbox>
      )}
      {action === 'amend' && (
        <HeadingInputs
          value={heading}
          onChange={setHeading}
          secrecies={actsAsAdmin ? [0, 4] : [first.secrecy, directory.person(desk.actor)?.clearance ?? 0]}
        />
      )}
      {preview && preview.next.length > 0 && !pick && (
        <Labelled label={t('send.next')}>
          <Recipients
            preview={{ ...preview, waitsForOthers: false }}
            secrecy={view.secrecy}
            value={{ to }}
            onChange={action === 'jump' ? (addressing) => setTo(addressing.to) : undefined}
          />
        </Labelled>
      )}
      {!WITHOUT_OPINION.includes(action) && (
        <Opinion value={opinion} onChange={setOpinion} required={action === 'reply'} />
      )}
    </CommandDialog>
  );
}
