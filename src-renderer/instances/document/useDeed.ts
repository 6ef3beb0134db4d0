import type { Flow } from '../../../src-main/core/flow/flow.ts';
import { nameOf } from '../../../src-main/core/flow/schema.ts';
import type { LogEntry } from '../../../src-main/core/step.ts';
import { useCommon } from '../../shared/strings.ts';
import { useT } from '../strings.ts';

/** Who did what in a log entry, as the timeline and the routing slip both say it. */
export function useDeed(flow: Flow) {
  const t = useT();
  const common = useCommon();
  return ({ action, actor, who, onBehalfOf, capacity, disposal: key, imported }: LogEntry) => {
    const disposal = key === undefined ? undefined : flow.disposal(key);
    const capacities = [
      onBehalfOf && t(capacity === 'admin' ? 'log.takenFrom' : 'log.onBehalfOf', { name: onBehalfOf.name }),
      capacity && t(`log.capacity.${capacity}`),
    ];
    return {
      name: who?.name ?? actor ?? t('log.engine'),
      capacity: capacities.filter(Boolean).join(' · '),
      deed: disposal ? nameOf(disposal) : imported ? t('log.import') : common(`action.${action}`),
      against: disposal?.against === true || action === 'return' || action === 'void',
    };
  };
}
