import { Checkbox } from 'antd';
import type { Offer } from '../../../src-main/core/view/types.ts';
import { useNames } from '../../shared/directory.ts';
import { useT } from '../strings.ts';
import { Cards } from './Cards.tsx';
import type { Desk } from './useActing.ts';

interface OfferChoiceProps {
  desk: Desk;
  offers: Offer[];
  value: Offer;
  onChange(offer: Offer): void;
}

/** Offers that differ only by `direct` are one choice, with a tick box. */
const keyOf = ({ command }: Offer) => JSON.stringify({ ...command, direct: undefined });

export function OfferChoice({ desk: { flow, view }, offers, value, onChange }: OfferChoiceProps) {
  const t = useT();
  const names = useNames();
  const { action, direct, placement } = value.command;
  const variants = Map.groupBy(offers, keyOf);
  const variant = (key: string, wanted: boolean | undefined) =>
    variants.get(key)?.find(({ command }) => Boolean(command.direct) === Boolean(wanted));
  const otherWay = variant(keyOf(value), !direct);
  const moves = action === 'return' || action === 'jump';

  function describe({ status, from, item, placement }: Offer['command']) {
    const holder = view.todo.find((entry) => entry.item === item);
    if (placement) return { label: t(`dialog.placements.${placement}`), hint: status && flow.nameOf(status) };
    if (action === 'jump' && holder) {
      const branch = t('dialog.branch', { status: flow.nameOf(holder.status), name: names.person(holder.person) });
      return { label: `${flow.nameOf(status ?? '')} · ${branch}` };
    }
    const [where, who] = [status ?? holder?.status, from ?? (status ? undefined : holder?.person)];
    return { label: [where && flow.nameOf(where), who && names.person(who)].filter(Boolean).join(' · ') };
  }
  const options = [...variants].map(([key, [offer = value]]) => ({ value: key, ...describe(offer.command) }));

  return (
    <>
      {(moves || action === 'cancel' || options.length > 1 || value.command.from) && (
        <Cards
          label={moves ? t(`dialog.target.${action}`) : t(placement ? 'dialog.placement' : 'dialog.which')}
          options={options}
          value={keyOf(value)}
          onChange={(key) => onChange(variant(key, direct) ?? variant(key, !direct) ?? value)}
        />
      )}
      {otherWay && (
        <div>
          <Checkbox checked={direct} onChange={() => onChange(otherWay)}>
            {t('dialog.direct')}
          </Checkbox>
          <div className="form-hint">{t('dialog.directHint')}</div>
        </div>
      )}
    </>
  );
}
