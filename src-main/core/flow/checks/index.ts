import { Flow } from '../flow.ts';
import type { FlowFile } from '../schema.ts';
import { automaticLoop } from './automatic-loop.ts';
import { badExpression } from './bad-expression.ts';
import type { Check, Flaw, OtherFlows } from './check.ts';
import { duplicateKey } from './duplicate-key.ts';
import { endlessSubflow } from './endless-subflow.ts';
import { fieldDefinition } from './field-definition.ts';
import { fieldUse } from './field-use.ts';
import { formulaCycle } from './formula-cycle.ts';
import { incompleteStatus } from './incomplete-status.ts';
import { noWayToEnd } from './no-way-to-end.ts';
import { oneStart } from './one-start.ts';
import { otherFlow } from './other-flow.ts';
import { sideDoor } from './side-door.ts';
import { splitJoin } from './split-join.ts';
import { unknownName } from './unknown-name.ts';
import { unreachable } from './unreachable.ts';

export interface Finding extends Flaw {
  rule: string;
  severity: 'error' | 'warning';
  /** The rules cannot run the flow at all. With any other error they can, and refuse the commands that meet it. */
  fatal: boolean;
}

type Stage = Record<string, { check: Check; fatal?: boolean }>;

const NAMES: Stage = {
  'duplicate-key': { check: duplicateKey, fatal: true },
  'one-start': { check: oneStart, fatal: true },
  'unknown-name': { check: unknownName, fatal: true },
  'split-join': { check: splitJoin, fatal: true },
  'field-definition': { check: fieldDefinition, fatal: true },
  'field-use': { check: fieldUse, fatal: true },
  'formula-cycle': { check: formulaCycle, fatal: true },
  'bad-expression': { check: badExpression },
  'incomplete-status': { check: incompleteStatus },
  'other-flow': { check: otherFlow },
};

/** These follow the arrows, so they wait until every name means something. */
const SHAPE: Stage = {
  'side-door': { check: sideDoor, fatal: true },
  unreachable: { check: unreachable },
  'no-way-to-end': { check: noWayToEnd },
  'automatic-loop': { check: automaticLoop },
  'endless-subflow': { check: endlessSubflow },
};

/** What is wrong with a flow's design. Errors block publishing. Without `others`, the flows it starts go unchecked. */
export function checkFlow(file: FlowFile, others?: OtherFlows): Finding[] {
  const flow = new Flow(file, 0);
  const run = (stage: Stage) =>
    Object.entries(stage).flatMap(([rule, { check, fatal = false }]) =>
      [...check(flow, others)].map((found): Finding => ({ rule, severity: 'error', fatal, ...found })),
    );
  const findings = run(NAMES);
  return findings.some(({ fatal }) => fatal) ? findings : [...findings, ...run(SHAPE)];
}
