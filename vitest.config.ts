import { resolve } from 'node:path';
import { defineConfig } from 'vitest/config';

// Every thread and process that a test starts would otherwise strip the types from the engine's sources again.
process.env.NODE_COMPILE_CACHE = resolve('out/code-cache');

export default defineConfig({
  test: {
    include: ['{src-main,src-renderer,scripts,resources}/**/*.test.{ts,tsx}'],
    // Tests start real processes and databases; the limit only catches a hang.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    allowOnly: false,
    // The default leaves a core free, which on two cores doubles the run.
    maxWorkers: '100%',
    globalSetup: 'src-main/store/testing/own-cluster.testing.ts',
    setupFiles: 'src-main/store/testing/setup.testing.ts',
  },
});
