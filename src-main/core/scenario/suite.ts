import { dequal } from 'dequal';
import { z } from 'zod';
import { directorySchema } from '../directory/schema.ts';
import { type NamedText, writeFlow } from '../flow/file.ts';
import { type FlowFile, flowSchema } from '../flow/schema.ts';
import { idSchema, own } from '../names.ts';
import { seriesSchema } from '../numbers.ts';
import { timeZoneSchema } from '../time/calendar.ts';
import { type Scenario, scenarioSchema } from './file.ts';
import { MemoryWorkspace, targetOf } from './memory.ts';
import { type Failure, runScenario } from './run.ts';
import { writeScenarios } from './write.ts';

export const suiteSchema = z.strictObject({
  setup: z.strictObject({
    directory: directorySchema,
    admins: z.array(idSchema),
    timeZone: timeZoneSchema,
    series: z.array(seriesSchema),
    laterFlows: z.record(z.string(), flowSchema),
  }),
  scenarios: z.array(scenarioSchema).min(1),
});

/**
 * Scenarios that are kept with a flow. They carry the people that they were recorded with, so that they fail when the
 * flow changes and not when the staff does.
 */
export type Suite = z.infer<typeof suiteSchema>;

export function withoutScenarios(suites: readonly Suite[], names: readonly string[]): Suite[] {
  return suites
    .map(({ setup, scenarios }) => ({ setup, scenarios: scenarios.filter(({ name }) => !names.includes(name)) }))
    .filter(({ scenarios }) => scenarios.length > 0);
}

/** A scenario takes the place of one with its name. The same people are kept once. */
export function withSuite(suites: readonly Suite[], { setup, scenarios }: Suite): Suite[] {
  const kept = withoutScenarios(
    suites,
    scenarios.map(({ name }) => name),
  );
  const alike = kept.find((suite) => dequal(suite.setup, setup));
  if (!alike) return [...kept, { setup, scenarios }];
  return kept.map((suite) => (suite === alike ? { setup, scenarios: [...suite.scenarios, ...scenarios] } : suite));
}

export interface ScenarioResult {
  name: string;
  failure?: Failure;
  /** The disposals of the first flow that it took. */
  taken: string[];
}

export async function runSuites(suites: readonly Suite[], flows: FlowFile[]): Promise<ScenarioResult[]> {
  const results: ScenarioResult[] = [];
  for (const suite of suites) {
    let workspace: MemoryWorkspace | undefined;
    for (const scenario of suite.scenarios) {
      const failure = await runScenario(scenario, { ...suite.setup, flows }, async (setup, clock) => {
        workspace = new MemoryWorkspace(setup, clock);
        return targetOf(workspace);
      });
      const taken = [...(workspace?.rows.values() ?? [])]
        .filter(({ instance }) => instance.flow === flows[0]?.key)
        .flatMap(({ steps }) => steps)
        .flatMap(({ entry: { disposal, moves = [] } }) => [disposal, ...moves.map(({ via }) => via)]);
      results.push({ name: scenario.name, failure, taken: [...new Set(taken)].filter((key) => key !== undefined) });
    }
  }
  return results;
}

export const flowPath = (key: string): string => `flows/${key}.flow.yaml`;
export const suitePath = (key: string, index: number): string => `${key}.${index + 1}.scenarios.yaml`;

/** A flow's suites as scenario files, with all that they name but the flows, which belong at `flowPath`. */
export function filesOfSuites(key: string, suites: readonly Suite[], flows: readonly string[]): NamedText[] {
  return suites.flatMap(({ setup: { directory, laterFlows, series, ...setup }, scenarios }, index) => {
    const stem = `${key}.${index + 1}`;
    const later = Object.keys(laterFlows);
    const laterPath = (name: string) => `later/${stem}.${later.indexOf(name) + 1}.flow.yaml`;
    const relocated = ({ steps, ...scenario }: Scenario): Scenario => ({
      ...scenario,
      steps: steps.map((step) =>
        'publish' in step && own(laterFlows, step.publish) ? { publish: laterPath(step.publish) } : step,
      ),
    });
    const people = `people/${stem}.json`;
    const text = writeScenarios({
      directory: people,
      flows: flows.map(flowPath),
      ...setup,
      series: series.length > 0 ? series : undefined,
      scenarios: scenarios.map(relocated),
    });
    return [
      { name: suitePath(key, index), text },
      { name: people, text: `${JSON.stringify(directory)}\n` },
      ...Object.entries(laterFlows).map(([name, flow]) => ({ name: laterPath(name), text: writeFlow(flow) })),
    ];
  });
}
