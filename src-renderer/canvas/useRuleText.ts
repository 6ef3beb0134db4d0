import { useMemo } from 'react';
import type { Field } from '../../src-main/core/fields/schema.ts';
import { nameOf, type Rule, type Rules, type UnitReference } from '../../src-main/core/flow/schema.ts';
import { listOf } from '../../src-main/core/names.ts';
import { useNames } from '../shared/directory.ts';
import { useCommon } from '../shared/strings.ts';
import { UNIT_RELATIONS } from './relations.ts';
import { useT } from './strings.ts';

/** Says a handler rule in words. */
export function useRuleText(fields: readonly Field[] | undefined): (rules: Rules) => string {
  const t = useT();
  const common = useCommon();
  const names = useNames();
  return useMemo(() => {
    const fieldText = (key: string) =>
      t('rule.field', { name: nameOf(fields?.find((field) => field.key === key) ?? { key }) });
    const unitText = (unit: UnitReference) => {
      if (typeof unit === 'string') return t(`unit.${unit}`);
      return 'field' in unit ? fieldText(unit.field) : names.unit(unit.unit);
    };
    const ruleText = (rule: Rule): string => {
      const lists = [
        ...[rule.company, rule.department, rule.room].map((units) => listOf(units).map((id) => names.unit(id))),
        listOf(rule.role),
        listOf(rule.group),
        listOf(rule.people).map((id) => names.person(id)),
      ];
      const parts = [
        ...lists.map((list) => list.join(common('separator'))),
        rule.starter && t('rule.starter'),
        rule.managerOf && t(`rule.managerOf.${rule.managerOf}`),
        rule.field && fieldText(rule.field),
        ...UNIT_RELATIONS.map((key) => rule[key] && t(`rule.${key}`, { unit: unitText(rule[key]) })),
      ];
      const text = parts.filter(Boolean).join(t('rule.and')) || t('rule.everyone');
      return rule.except ? t('rule.except', { rule: text, except: rulesText(rule.except) }) : text;
    };
    const rulesText = (rules: Rules): string => listOf(rules).map(ruleText).join(t('rule.or'));
    return rulesText;
  }, [t, common, names, fields]);
}
