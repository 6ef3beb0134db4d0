import { type NamedText, readSource } from '../flow/file.ts';
import { nameOf } from '../flow/schema.ts';
import type { InputProblem } from '../input/error.ts';
import { runSuites, type ScenarioResult, type Suite } from '../scenario/suite.ts';
import { examine, type PlacedFinding } from './examine.ts';
import { flowsInvolved } from './prepare.ts';
import type { ProofInput } from './types.ts';

export interface TrialInput extends Omit<ProofInput, 'flow'> {
  files: NamedText[];
  suites: Map<string, Suite[]>;
}

export interface Trial {
  file: string;
  key: string;
  name: string;
  exhaustive: boolean;
  findings: Omit<PlacedFinding, 'scenario'>[];
  scenarios: Omit<ScenarioResult, 'taken'>[];
}

/** What flows go through before they are published together: the proof, and their saved scenarios. */
export async function trial({ files, suites, ...input }: TrialInput): Promise<Trial[]> {
  const sources = files.map(readSource);
  const others = [...input.others, ...sources.map(({ value }) => value)];
  const trials: Trial[] = [];
  for (const source of sources) {
    const { name: file, value: flow } = source;
    const { findings, exhaustive, searched } = examine(source, sources, { ...input, others });
    const results = searched ? await runSuites(suites.get(flow.key) ?? [], flowsInvolved({ flow, others })) : [];
    trials.push({
      file,
      key: flow.key,
      name: nameOf(flow),
      exhaustive,
      findings: findings.map(({ scenario: _, ...finding }) => finding),
      scenarios: results.map(({ name, failure }) => ({ name, failure })),
    });
  }
  return trials;
}

/** What blocks publishing, each once: a sub-flow's fault is found again through each flow that starts it. */
export function obstaclesIn(trials: readonly Trial[]): InputProblem[] {
  const problems = trials.flatMap(({ file, findings, scenarios }): InputProblem[] => [
    ...findings
      .filter(({ severity }) => severity === 'error')
      .map(({ file, line, message }) => ({ file, line, message })),
    ...scenarios.flatMap(({ name, failure }) => {
      if (!failure) return [];
      const en = `The saved scenario "${name}" fails at ${failure.message}. Mend the flow, or record the scenario again in the stepper.`;
      const zh = `已保存的场景“${name}”在第 ${failure.step} 步失败（${failure.cause.zh}）。请修改流程，或在试运行中重新录制该场景。`;
      return { file, message: { en, zh } };
    }),
  ]);
  return [...new Map(problems.map((problem) => [JSON.stringify(problem), problem])).values()];
}
