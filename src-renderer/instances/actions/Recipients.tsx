import { ArrowRightOutlined, CheckCircleOutlined, HourglassOutlined } from '@ant-design/icons';
import { Button, Checkbox, Radio } from 'antd';
import { own } from '../../../src-main/core/names.ts';
import type { NextStatus, Preview } from '../../../src-main/core/view/types.ts';
import { useNames } from '../../shared/directory.ts';
import { PeoplePicker } from '../../shared/pickers/PeoplePicker.tsx';
import { TurnOrder } from '../../shared/pickers/TurnOrder.tsx';
import { useCommon } from '../../shared/strings.ts';
import { Pill } from '../../shared/tags.tsx';
import { useT } from '../strings.ts';
import { Labelled } from './Labelled.tsx';

/** What the sender has chosen. A status that is not in `to` goes to all its candidates. */
export interface Addressing {
  to?: Record<string, string[]>;
  assist?: string[];
  inform?: string[];
}

interface RecipientsProps {
  preview: Preview;
  secrecy: number;
  value?: Addressing;
  /** Without it, nothing can be chosen. */
  onChange?(value: Addressing): void;
}

export function Recipients({ preview, secrecy, value = {}, onChange }: RecipientsProps) {
  const t = useT();
  const common = useCommon();
  const names = useNames();
  const modeName = ({ mode }: NextStatus) =>
    mode === 'each' || mode === 'subflow' ? t(`send.${mode}`) : common(`mode.${mode}`);
  const lead = preview.next.find(({ mode }) => mode === 'lead');
  const helpers = (role: 'assist' | 'inform') => (
    <Labelled label={t(`send.${role}`)} hint={t(`send.${role}Hint`)}>
      <PeoplePicker
        multiple
        aria-label={t(`send.${role}`)}
        secrecy={secrecy}
        except={lead?.chosen.length === 1 ? lead.chosen : undefined}
        value={value[role]}
        onChange={(people) => onChange?.({ ...value, [role]: people.length > 0 ? people : undefined })}
      />
    </Labelled>
  );

  return (
    <div className="action-next">
      {preview.next.map((next) => {
        const choose = (people: string[]) => onChange?.({ ...value, to: { ...value.to, [next.status]: people } });
        const choosing = onChange && next.canChoose && next.candidates.length > 1;
        return (
          <div key={`${next.flow} ${next.status}`}>
            <div className="lz-row">
              <ArrowRightOutlined aria-hidden />
              <strong>{next.name}</strong>
              {(next.mode !== 'any' || next.candidates.length > 1) && <Pill tone="primary">{modeName(next)}</Pill>}
              {!choosing && <span>{names.people(next.chosen, 12)}</span>}
              {!choosing && next.chosen.length === 1 && (
                <small className="lz-faint">{names.postOf(next.chosen[0] ?? '')}</small>
              )}
            </div>
            {choosing && <Candidates next={next} chosen={own(value.to, next.status)} onChange={choose} />}
          </div>
        );
      })}
      {lead && onChange && (
        <div className="form-grid">
          {helpers('assist')}
          {helpers('inform')}
        </div>
      )}
      {preview.waitsForOthers && (
        <div className="lz-row lz-soft">
          <HourglassOutlined aria-hidden /> {t('send.waits')}
        </div>
      )}
      {preview.state === 'completed' && !preview.waitsForOthers && (
        <div className="lz-row">
          <CheckCircleOutlined aria-hidden /> {t('send.ends')}
        </div>
      )}
    </div>
  );
}

const MOST_LISTED = 12;

function Candidates({
  next,
  chosen,
  onChange,
}: {
  next: NextStatus;
  chosen?: string[];
  onChange(people: string[]): void;
}) {
  const t = useT();
  const names = useNames();
  const { candidates, ordered } = next;
  const isLead = next.mode === 'lead';
  const label = isLead ? t('send.lead') : t('send.choose', { status: next.name });
  const people = chosen ?? (isLead ? [] : candidates);
  const options = candidates.map((id) => ({
    value: id,
    label: (
      <span className="lz-pick">
        <span>{names.person(id)}</span> <small>{names.postOf(id)}</small>
      </span>
    ),
  }));
  const many = candidates.length > MOST_LISTED;

  if (isLead) {
    return (
      <Labelled label={label} required>
        {many ? (
          <PeoplePicker
            aria-label={label}
            among={candidates}
            value={people[0]}
            onChange={(id) => onChange(id ? [id] : [])}
          />
        ) : (
          <Radio.Group
            className="action-people"
            aria-label={label}
            options={options}
            value={people[0]}
            onChange={({ target }) => onChange([target.value])}
          />
        )}
      </Labelled>
    );
  }
  const everyone = people.length === candidates.length;
  const toggle = (
    <Button type="link" size="small" onClick={() => onChange(everyone ? [] : candidates)}>
      {t(everyone ? 'send.none' : 'send.all')}
    </Button>
  );
  return (
    <Labelled label={label} extra={toggle}>
      {many ? (
        <PeoplePicker multiple aria-label={label} among={candidates} value={people} onChange={onChange} />
      ) : (
        <Checkbox.Group
          className="action-people"
          options={options}
          value={people}
          onChange={(ticked) => onChange([...new Set([...people.filter((id) => ticked.includes(id)), ...ticked])])}
        />
      )}
      {ordered && people.length > 1 && <TurnOrder people={people} onChange={onChange} />}
    </Labelled>
  );
}
