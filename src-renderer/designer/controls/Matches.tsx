import { useMemo, useState } from 'react';
import { fieldsReadBy, poolOf } from '../../../src-main/core/directory/rules.ts';
import type { CellValue, Column, Fields } from '../../../src-main/core/fields/schema.ts';
import { isEmpty } from '../../../src-main/core/fields/values.ts';
import { nameOf, type Rules } from '../../../src-main/core/flow/schema.ts';
import { listOf, own } from '../../../src-main/core/names.ts';
import { UNIT_RELATIONS } from '../../canvas/relations.ts';
import { CellInput } from '../../form/CellInput.tsx';
import { useDirectory, useNames } from '../../shared/directory.ts';
import { PeoplePicker } from '../../shared/pickers/PeoplePicker.tsx';
import { useSession } from '../../shared/session.ts';
import { useEditor } from '../store.ts';
import { useT } from '../strings.ts';

const PARTIES = ['starter', 'sender'] as const;
type Party = (typeof PARTIES)[number];
const NAMES_SHOWN = 12;

function dependsOn(party: Party, rules: Rules | undefined): boolean {
  return listOf(rules).some(
    (rule) =>
      rule.managerOf === party ||
      (rule.starter && party === 'starter') ||
      UNIT_RELATIONS.map((relation) => rule[relation]).some(
        (unit) => typeof unit === 'string' && unit.startsWith(party),
      ) ||
      dependsOn(party, rule.except),
  );
}

/** Whom the rules name in today's directory. Where that depends on the document, it asks for an example. */
export function Matches({ rules }: { rules: Rules }) {
  const t = useT();
  const names = useNames();
  const directory = useDirectory();
  const me = useSession().person ?? '';
  const defined = useEditor(({ flow }) => flow.fields);
  const [parties, setParties] = useState({ starter: me, sender: me });
  const [fields, setFields] = useState<Fields>({});
  const read = fieldsReadBy(rules);

  const people = useMemo(() => {
    const definitions = new Map(defined?.map((field) => [field.key, field]));
    const [starter, sender] = [{ person: parties.starter }, { person: parties.sender }];
    return poolOf(rules, { directory, starter, sender, fields, definitions })
      .all()
      .flatMap(({ person }) => (directory.person(person)?.active ? [person] : []));
  }, [rules, directory, parties, fields, defined]);

  const lacksExample = read.some((key) => isEmpty(own(fields, key)));

  return (
    <fieldset className="matches" aria-label={t('matches.title')}>
      {PARTIES.filter((party) => dependsOn(party, rules)).map((party) => (
        <div key={party} className="setting-row">
          <span className="setting-term">{t(`matches.${party}`)}</span>
          <PeoplePicker
            size="small"
            aria-label={t(`matches.${party}`)}
            allowClear={false}
            value={parties[party] || undefined}
            onChange={(person = '') => setParties({ ...parties, [party]: person })}
          />
        </div>
      ))}
      {defined
        ?.filter(({ key, type }) => read.includes(key) && type !== 'table')
        .map((field) => (
          <div key={field.key} className="setting-row">
            <span className="setting-term" title={nameOf(field)}>
              {t('matches.field', { name: nameOf(field) })}
            </span>
            <CellInput
              aria-label={t('matches.field', { name: nameOf(field) })}
              column={field as Column}
              value={own(fields, field.key) as CellValue}
              onChange={(value = null) => setFields({ ...fields, [field.key]: value })}
            />
          </div>
        ))}
      <output data-empty={(people.length === 0 && !lacksExample) || undefined}>
        {people.length === 0
          ? t(lacksExample ? 'matches.example' : 'matches.nobody')
          : t('matches.count', { count: people.length }) + names.people(people, NAMES_SHOWN)}
      </output>
    </fieldset>
  );
}
