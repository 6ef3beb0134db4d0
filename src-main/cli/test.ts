import type { Command } from 'commander';
import { EXIT, print, printMeanwhile } from './output.ts';

async function test(paths: string[], _options: object, command: Command) {
  const [{ findScenarioFiles, loadScenarios }, { runScenario }, { openInMemory }] = await Promise.all([
    import('../interchange/scenarios.ts'),
    import('../core/scenario/run.ts'),
    import('../core/scenario/memory.ts'),
  ]);
  // Every file is read before any is run, so that an unusable one is reported at once.
  const loaded = [];
  for (const file of await findScenarioFiles(paths)) loaded.push({ file, ...(await loadScenarios(file)) });

  const results = [];
  for (const { file, scenarios, setup } of loaded) {
    for (const scenario of scenarios) {
      const { name } = scenario;
      const failure = await runScenario(scenario, setup, openInMemory);
      results.push({ file, name, passed: !failure, failure });
      const line = failure ? `FAIL ${file}:${failure.line}: ${name}\n     ${failure.message}` : `ok   ${file}: ${name}`;
      printMeanwhile(command, [line]);
    }
  }
  const failed = results.filter(({ passed }) => !passed).length;
  const passed = results.length - failed;
  print(command, { passed, failed, scenarios: results }, [`${passed} passed, ${failed} failed`]);
  if (failed > 0) process.exitCode = EXIT.findings;
}

export function addTest(program: Command): void {
  program
    .command('test')
    .description('run scenario files; needs no workspace')
    .argument('<path...>', '*.scenarios.yaml files, or folders of them')
    .action(test);
}
