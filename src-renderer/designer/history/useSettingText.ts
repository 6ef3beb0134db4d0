import { type FlowFile, nameOf, type Rules, STATUS_KINDS } from '../../../src-main/core/flow/schema.ts';
import { URGENCIES } from '../../../src-main/core/names.ts';
import { useT as useCanvasT } from '../../canvas/strings.ts';
import { useRuleText } from '../../canvas/useRuleText.ts';
import type { KeyOf } from '../../shared/i18n.ts';
import { useCommon } from '../../shared/strings.ts';
import { zh } from '../locales/zh.ts';
import { useT } from '../strings.ts';

const RULES = ['handlers', 'starters', 'allowed', 'nobody', 'main', 'copy', 'transfer'];
/** Their own keys are fields', and not settings. */
const BY_FIELD = ['set', 'map', 'default'];

/** The group of strings that has the words for a setting's choices, or for its parts. */
const WORDS_OF: Record<string, keyof typeof zh> = {
  mode: 'mode',
  nobody: 'nobody',
  order: 'order',
  wait: 'wait',
  pass: 'pass',
  type: 'type',
  forbid: 'forbid',
  limits: 'limit',
  reminders: 'deadline',
  then: 'deadline',
};

/** Says a flow's settings as the properties panel does. */
export function useSettingText({ fields = [], statuses, disposals }: FlowFile) {
  const t = useT();
  const common = useCommon();
  const canvasT = useCanvasT();
  const ruleText = useRuleText(fields);

  const wordIn = (group: keyof typeof zh | undefined, key: string) =>
    group && Object.hasOwn(Object(zh[group]), key) ? t(`${group}.${key}` as KeyOf<typeof zh>) : undefined;

  function label(key: string, within = ''): string {
    const urgency = URGENCIES.find((one) => one === key);
    if (urgency) return common(`urgency.${urgency}`);
    return wordIn(WORDS_OF[within], key) ?? wordIn('setting', within === 'files' ? `${key}Files` : key) ?? key;
  }

  function elementsNamedBy(key: string): readonly { key: string }[] {
    if (['from', 'to', 'handledBy', 'join'].includes(key)) return statuses;
    if (['edit', 'require', 'hide', 'merge', 'send', 'receive', 'field'].includes(key)) return fields;
    return key === 'disposal' ? disposals : [];
  }

  function partText(within: string, key: string, value: unknown): string {
    if (BY_FIELD.includes(within)) return `${key} = ${value}`;
    if (key === 'hours' || key === 'workingDays') return `${value} ${t(`deadline.${key}`)}`;
    if (key === 'disposal') return t('deadline.take', { name: text(key, value) });
    return `${label(key, within)} ${text(key, value)}`;
  }

  function text(key: string, value: unknown): string {
    if (typeof value === 'boolean') return common(value ? 'yes' : 'no');
    if (typeof value !== 'object' || value === null) {
      const kind = STATUS_KINDS.find((one) => key === 'kind' && one === value);
      const element = elementsNamedBy(key).find((one) => one.key === value);
      return kind
        ? canvasT(`kind.${kind}`)
        : (wordIn(WORDS_OF[key], `${value}`) ?? nameOf(element ?? { key: `${value}` }));
    }
    if (RULES.includes(key)) return ruleText(value as Rules);
    if (Array.isArray(value)) return value.map((one) => text(key, one)).join(common('separator'));
    return Object.entries(value)
      .map((part) => partText(key, ...part))
      .join(' · ');
  }

  return { label, text };
}
