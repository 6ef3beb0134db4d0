import { defineConfig } from '@playwright/test';
import { hasDisplay } from './scripts/lib/system.js';

export default defineConfig({
  testDir: 'e2e',
  globalSetup: ['./e2e/support/setup.ts', './e2e/support/shared.ts'],
  testMatch: '**/*.spec.ts',
  outputDir: `${process.env.LIUZHUAN_OUT ?? 'out'}/test-results`,
  // Windows on one display compete for the keyboard focus. Under Xvfb each worker has its own.
  workers: hasDisplay() ? 1 : 2,
  // Every test has an app of its own, so no worker need idle while the other finishes a long file.
  fullyParallel: true,
  forbidOnly: true,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: 'list',
});
