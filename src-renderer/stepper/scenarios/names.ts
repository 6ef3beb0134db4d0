import { type Disposal, type FlowFile, nameOf } from '../../../src-main/core/flow/schema.ts';

const MOST_NAMED = 12;

/** Each with the status that it leaves, since many share a name. */
export function disposalNames({ statuses }: FlowFile, disposals: readonly Disposal[], separator: string): string {
  const names = disposals.slice(0, MOST_NAMED).map((disposal) => {
    const from = statuses.find(({ key }) => key === disposal.from) ?? { key: disposal.from };
    return `${nameOf(from)} → ${nameOf(disposal)}`;
  });
  return [...names, ...(disposals.length > MOST_NAMED ? ['…'] : [])].join(separator);
}
