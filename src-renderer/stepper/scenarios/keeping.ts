import { strToU8, zipSync } from 'fflate';
import { writeFlow } from '../../../src-main/core/flow/file.ts';
import type { FlowFile } from '../../../src-main/core/flow/schema.ts';
import type { Scenario } from '../../../src-main/core/scenario/file.ts';
import { filesOfSuites, flowPath, type Suite } from '../../../src-main/core/scenario/suite.ts';
import type { ScenarioSetup } from '../../../src-main/core/scenario/target.ts';
import { api, client, queryClient } from '../../shared/api.ts';
import { saveFile } from '../../shared/files.ts';

export function suiteOf({ flows: _, laterFlows, ...setup }: ScenarioSetup, scenarios: Scenario[]): Suite {
  const published = scenarios.flatMap(({ steps }) => steps.flatMap((step) => ('publish' in step ? step.publish : [])));
  const used = Object.entries(laterFlows).filter(([name]) => published.includes(name));
  return { setup: { ...setup, laterFlows: Object.fromEntries(used) }, scenarios };
}

const refresh = () => queryClient.invalidateQueries({ queryKey: api.scenarios.key() });

export const keep = (key: string, suite: Suite) => client.scenarios.save({ key, ...suite }).then(refresh);

export const discard = (key: string, names: string[]) => client.scenarios.remove({ key, names }).then(refresh);

/** A zip of scenario files with the flows and people that they need. `text` is the file of the first flow. */
export function download(key: string, suites: Suite[], flows: FlowFile[], text?: string): void {
  const files = [
    ...filesOfSuites(
      key,
      suites,
      flows.map((flow) => flow.key),
    ),
    ...flows.map((flow) => ({ name: flowPath(flow.key), text: writeFlow(flow, flow.key === key ? text : undefined) })),
  ];
  const zip = zipSync(Object.fromEntries(files.map((file) => [file.name, strToU8(file.text)])));
  saveFile(new Blob([zip as Uint8Array<ArrayBuffer>]), `${key}.scenarios.zip`);
}
