import { parse } from 'node:path';
import { checkFlow } from '../../core/flow/checks/index.ts';
import { InputError } from '../../core/input/error.ts';
import { sketchProcesses } from '../bpmn/definitions.ts';
import { isJira } from '../osworkflow/descriptor.ts';
import { sketchWorkflow } from '../osworkflow/workflow.ts';
import { normalise } from './normalise.ts';
import { type Conversion, REMARK_KINDS, type Remark, unusable } from './report.ts';
import { readXml } from './xml.ts';

function read(bytes: Uint8Array, file: string): Conversion {
  const root = readXml(bytes);
  if (root.name !== 'definitions' && root.name !== 'workflow') {
    unusable(
      root.line,
      `the root element is <${root.name}>, not <workflow> (OSWorkflow, Jira) or <definitions> (BPMN 2.0)`,
      `根元素是 <${root.name}>，而不是 <workflow>（OSWorkflow、Jira）或 <definitions>（BPMN 2.0）`,
    );
  }
  const format = root.name === 'definitions' ? 'bpmn' : isJira(root) ? 'jira' : 'osworkflow';
  const sketches = format === 'bpmn' ? sketchProcesses(root) : [sketchWorkflow(root, parse(file).name)];
  const flows = sketches.map((sketch) => normalise(sketch, { closedChoices: format === 'bpmn' }));
  const faults = flows.flatMap((flow) =>
    checkFlow(flow)
      .filter(({ message }) => !message.en.includes('untranslated('))
      .map(({ message }): Remark => ({ kind: 'manual', flow: flow.key, message })),
  );
  const remarks = [...sketches.flatMap((sketch) => sketch.remarks), ...faults].sort(
    (a, b) => REMARK_KINDS.indexOf(a.kind) - REMARK_KINDS.indexOf(b.kind) || (a.line ?? 0) - (b.line ?? 0),
  );
  return { file, format, complete: remarks.every(({ kind }) => kind === 'changed'), flows, remarks };
}

/** An OSWorkflow descriptor, a Jira workflow export or a BPMN 2.0 file, as flows. Throws `InputError`. */
export function convert(bytes: Uint8Array, file: string): Conversion {
  try {
    return read(bytes, file);
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.problems.map((problem) => ({ ...problem, file }))) : error;
  }
}
