import { basename } from 'node:path';
import { describe, expect, it } from 'vitest';
import { runScenario } from '../core/scenario/run.ts';
import { findScenarioFiles, loadScenarios } from '../interchange/scenarios.ts';
import { usePostgres } from '../store/testing/places.testing.ts';
import { SCENARIOS } from './office.testing.ts';
import { openInEngine } from './scenario-target.testing.ts';

const postgres = usePostgres();

for (const file of await findScenarioFiles([SCENARIOS])) {
  const { scenarios, setup } = await loadScenarios(file);
  describe(basename(file), () => {
    it.each(scenarios.map((scenario) => [scenario.name, scenario]))('%s', async (_, scenario) => {
      expect(
        await runScenario(scenario, setup, openInEngine({ cold: false, database: postgres.place })),
      ).toBeUndefined();
    });
  });
}
