import { isEmpty } from '../../src-main/core/fields/values.ts';
import type { Flaw, OtherFlows } from '../../src-main/core/flow/checks/check.ts';
import { checkFlow } from '../../src-main/core/flow/checks/index.ts';
import { startedBy } from '../../src-main/core/flow/flow.ts';
import { type FlowFile, flowSchema } from '../../src-main/core/flow/schema.ts';
import { complaintsOf, type Path } from '../../src-main/core/input/issues.ts';
import type { ProofFinding } from '../../src-main/core/proof/types.ts';
import type { Scenario } from '../../src-main/core/scenario/file.ts';

export interface Problem extends Flaw {
  severity: 'error' | 'warning';
  /** The setting that was begun and left empty, by its key in a flow file. */
  unfilled?: string;
  /** The shortest walk that shows it. */
  scenario?: Scenario;
}

const valueAt = (flow: FlowFile, path: Path) =>
  path.reduce<unknown>((value, part) => (value as Record<PropertyKey, unknown> | undefined)?.[part], flow);

/** What a flow file could not say. A draft holds such things while a setting is half made. */
function malformations(flow: FlowFile): Problem[] {
  const { error } = flowSchema.safeParse(flow, { reportInput: true });
  return complaintsOf(error?.issues ?? [], flowSchema, flow).flatMap(({ path, message }): Problem[] => {
    const [list, index] = path;
    // The checks say it better: there is no start status.
    if (list === 'statuses' && flow.statuses.length === 0) return [];
    const keyIn = (name: 'statuses' | 'disposals' | 'fields') =>
      list === name ? flow[name]?.[Number(index)]?.key : undefined;
    const element = { status: keyIn('statuses'), disposal: keyIn('disposals'), field: keyIn('fields') };
    const setting = path[2] ?? list;
    return [
      { ...element, severity: 'error', message, unfilled: isEmpty(valueAt(flow, path)) ? String(setting) : undefined },
    ];
  });
}

const elementOf = ({ status, disposal, field }: Flaw) => JSON.stringify([status, disposal, field]);

/** Everything that stands between a draft and publishing. An element with an empty setting is faulted for that alone. */
export function problemsIn(flow: FlowFile, others?: OtherFlows): Problem[] {
  const malformed = new Map(
    malformations(flow).map((problem) => [elementOf(problem) + (problem.unfilled ?? problem.message.en), problem]),
  );
  const faulted = new Set([...malformed.values()].map(elementOf));
  return [...malformed.values(), ...checkFlow(flow, others).filter((finding) => !faulted.has(elementOf(finding)))];
}

/** Adds what the search found, errors first. A fault in another flow is put on the status that starts that flow. */
export function withFindings(
  flow: FlowFile,
  checked: readonly Problem[],
  findings: readonly ProofFinding[],
): Problem[] {
  const known = new Set(checked.map((problem) => elementOf(problem) + problem.message.en));
  const found = findings.flatMap((finding): Problem[] => {
    if (finding.flow === flow.key) return known.has(elementOf(finding) + finding.message.en) ? [] : [finding];
    const { severity, scenario, message } = finding;
    const status = flow.statuses.find((one) => startedBy(one)?.flow === finding.flow)?.key;
    const told = { en: `In the flow "${finding.flow}": ${message.en}`, zh: `流程“${finding.flow}”中：${message.zh}` };
    return [{ status, severity, scenario, message: told }];
  });
  return [...checked, ...found].sort((a, b) => a.severity.localeCompare(b.severity));
}
