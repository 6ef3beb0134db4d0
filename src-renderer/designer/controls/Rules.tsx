import { Fragment } from 'react';
import type { Rule, Rules } from '../../../src-main/core/flow/schema.ts';
import { listOf } from '../../../src-main/core/names.ts';
import { oneOrList, patched, unlessEmpty } from '../edits/values.ts';
import { useT } from '../strings.ts';
import { AddMenu, RemoveButton } from './buttons.tsx';
import { Matches } from './Matches.tsx';
import { NEW_TERMS, RuleTerm, type Term } from './RuleTerm.tsx';
import { type Bound, Setting } from './Setting.tsx';

const TERMS = Object.keys(NEW_TERMS) as Term[];
const ruleOf = (term: Term | 'everyone'): Rule => (term === 'everyone' ? {} : { [term]: NEW_TERMS[term] });

function useTermOptions() {
  const t = useT();
  return <Value extends Term | 'everyone'>(terms: Value[]) =>
    terms.map((value) => ({ value, label: t(`termMenu.${value}`) }));
}

/** One rule, all of whose terms must hold. Taking its last term away takes the rule away, rather than name everyone. */
function RuleCard({ rule, onChange }: { rule: Rule; onChange(rule: Rule | undefined): void }) {
  const t = useT();
  const optionsFor = useTermOptions();
  const terms = (Object.keys(rule) as (keyof Rule)[]).filter((key) => key !== 'except');
  const without = (term: Term) => (terms.length > 1 ? patched(rule, { [term]: undefined }) : undefined);
  return (
    <div className="rule">
      {terms.length === 0 && (
        <div className="setting-row">
          <span className="setting-stack">{t('termMenu.everyone')}</span>
          <RemoveButton name={t('termMenu.everyone')} onClick={() => onChange(undefined)} />
        </div>
      )}
      {terms.map((term) => (
        <div key={term} className="setting-row">
          <span className="setting-term">{t(`term.${term}`)}</span>
          <RuleTerm term={term} rule={rule} onChange={onChange} />
          <RemoveButton name={t(`term.${term}`)} onClick={() => onChange(without(term))} />
        </div>
      ))}
      <div className="rule-actions">
        <AddMenu
          options={optionsFor(TERMS.filter((term) => !terms.includes(term)))}
          onAdd={(term) => onChange({ ...rule, ...ruleOf(term) })}
        >
          {t('rule.and')}
        </AddMenu>
        {!rule.except && (
          <AddMenu options={optionsFor(TERMS)} onAdd={(term) => onChange({ ...rule, except: ruleOf(term) })}>
            {t('rule.except')}
          </AddMenu>
        )}
      </div>
      {rule.except && (
        <RulesSetting
          label={t('rule.except')}
          excepting
          value={rule.except}
          onChange={(except) => onChange(patched(rule, { except }))}
        />
      )}
    </div>
  );
}

/** Builds a handler rule: the people whom any of its cards names. `none` says what having no rule means. */
export function RulesSetting({
  value,
  onChange,
  none,
  excepting,
  ...words
}: Bound<Rules> & { none?: string; excepting?: boolean }) {
  const t = useT();
  const optionsFor = useTermOptions();
  const rules = listOf(value);
  const set = (next: readonly Rule[]) => onChange(unlessEmpty(next) && oneOrList(next));
  return (
    <Setting {...words} group>
      {rules.map((rule, index) => (
        <Fragment key={index}>
          {index > 0 && <div className="rule-or">{t('rule.or')}</div>}
          <RuleCard rule={rule} onChange={(next) => set(rules.toSpliced(index, 1, ...listOf(next)))} />
        </Fragment>
      ))}
      <div className="rule-actions">
        {rules.length === 0 && none && <span className="lz-faint">{none}</span>}
        <AddMenu options={optionsFor([...TERMS, 'everyone'])} onAdd={(term) => set([...rules, ruleOf(term)])}>
          {rules.length > 0 ? t(excepting ? 'rule.alsoExcept' : 'rule.another') : t('rule.first')}
        </AddMenu>
      </div>
      {value && rules.length > 0 && !excepting && <Matches rules={value} />}
    </Setting>
  );
}
