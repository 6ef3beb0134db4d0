import { Document, visit } from 'yaml';
import type { ScenarioFile } from './file.ts';

/** Each step on a line of its own, as people write them. */
export function writeScenarios({ scenarios, ...setup }: Omit<ScenarioFile, 'format'>): string {
  const file = {
    format: 'liuzhuan.scenarios/1',
    ...setup,
    scenarios: scenarios.map(({ name, clock, steps }) => ({ name, clock, steps })),
  };
  const document = new Document(JSON.parse(JSON.stringify(file)));
  const STEP_DEPTH = 7;
  visit(document, {
    Map(_, node, path) {
      if (path.length === STEP_DEPTH) node.flow = true;
    },
  });
  return document.toString({ lineWidth: 0 });
}
