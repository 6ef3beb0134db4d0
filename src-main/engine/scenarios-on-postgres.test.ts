import { usePostgres } from '../store/testing/places.testing.ts';
import { SCENARIOS } from './office.testing.ts';
import { testScenarios } from './scenario-target.testing.ts';

await testScenarios([SCENARIOS], { cold: false, database: usePostgres().place });
