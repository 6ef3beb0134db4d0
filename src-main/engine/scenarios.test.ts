import { resourcePath } from '../store/paths.ts';
import { SCENARIOS } from './office.testing.ts';
import { testScenarios } from './scenario-target.testing.ts';

await testScenarios([SCENARIOS, resourcePath('sample')], { cold: false }, { cold: true });
