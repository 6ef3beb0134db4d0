import { type Unit, unitCode } from '../../src-main/core/directory/schema.ts';
import { useDirectory } from '../shared/directory.ts';
import { lineOf } from '../shared/pickers/rows.ts';
import { useSession } from '../shared/session.ts';
import { useCommon } from '../shared/strings.ts';
import { PersonAvatar, Pill } from '../shared/tags.tsx';
import { useT } from './strings.ts';
import { UnitActions } from './UnitActions.tsx';
import { DUTIES } from './UnitDialog.tsx';

export function UnitCard({ unit }: { unit: Unit }) {
  const t = useT();
  const common = useCommon();
  const { admin } = useSession();
  const directory = useDirectory();
  const facts = [
    lineOf(directory, unit.parent)
      .map(({ name }) => name)
      .join(' / '),
    unitCode(unit) !== unit.name && `${t('unit.code')} ${unitCode(unit)}`,
    unit.shortName && `${t('unit.shortName')} ${unit.shortName}`,
  ];
  return (
    <section className="lz-panel lz-unit" aria-label={unit.name}>
      <div className="lz-unit-head">
        <div>
          <div className="lz-row">
            <h2>{unit.name}</h2>
            <Pill tone="primary">{common(`unitKind.${unit.kind}`)}</Pill>
          </div>
          <div className="lz-faint">{facts.filter(Boolean).join(' · ')}</div>
        </div>
        {admin && <UnitActions unit={unit} />}
      </div>
      <dl className="lz-unit-duties">
        {DUTIES.map((duty) => {
          const holder = directory.person(unit[duty] ?? '');
          return (
            <div key={duty}>
              <dt>{t(`unit.${duty}`)}</dt>
              {holder ? (
                <dd>
                  <PersonAvatar name={holder.name} size={24} />
                  {holder.name}
                  {!holder.active && <Pill tone="danger">{t('person.inactive')}</Pill>}
                </dd>
              ) : (
                <dd className="lz-faint">{t(duty === 'clerk' && unit.head ? 'unit.headReceives' : 'unit.vacant')}</dd>
              )}
            </div>
          );
        })}
      </dl>
    </section>
  );
}
