import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'e2e',
  globalSetup: './e2e/support/setup.ts',
  testMatch: '**/*.spec.ts',
  outputDir: `${process.env.LIUZHUAN_OUT ?? 'out'}/test-results`,
  // Windows on one display compete for the keyboard focus.
  workers: 1,
  forbidOnly: true,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: 'list',
});
