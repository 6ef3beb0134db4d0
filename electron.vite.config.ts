import { globSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import { chunkByProgram, withoutCommonJsShim } from './scripts/bundling.ts';

const out = resolve(process.env.LIUZHUAN_OUT ?? 'out');
const workers = globSync('src-main/**/*.worker.ts').map((file) => [basename(file, '.ts'), resolve(file)]);
const entries: Record<string, string> = {
  desktop: resolve('src-main/desktop/main.ts'),
  'engine-process': resolve('src-main/desktop/engine-process.ts'),
  cli: resolve('scripts/bin.js'),
  client: resolve('src-main/reconcile/client.ts'),
  ...Object.fromEntries(workers),
};
/** What the command line imports later, and must get without the engine, or without Electron. */
const commands = {
  commands: resolve('src-main/cli/main.ts'),
  check: resolve('src-main/interchange/check.ts'),
  scenarios: resolve('src-main/interchange/scenarios.ts'),
  console: resolve('src-main/desktop/user-data.ts'),
};

// The targets are those of Electron 41, the oldest that the application runs on.
export default defineConfig({
  main: {
    plugins: [withoutCommonJsShim],
    build: {
      outDir: `${out}/main`,
      target: 'node24.14',
      // Bundled, the libraries load several times faster, and only SQLite's binding has to be installed.
      externalizeDeps: false,
      license: { fileName: 'LICENSES.md' },
      rolldownOptions: {
        input: entries,
        external: ['better-sqlite3'],
        output: {
          format: 'es',
          // Less to read at each start. Names stay, for the stack traces in the log.
          minify: { compress: true, mangle: false, codegen: { removeWhitespace: true } },
          // store/paths.ts relies on chunks and workers sharing one folder.
          chunkFileNames: 'chunk-[hash].js',
          codeSplitting: {
            includeDependenciesRecursively: false,
            groups: [{ debugName: 'programs', name: chunkByProgram({ ...entries, ...commands }) }],
          },
        },
      },
    },
  },
  preload: {
    build: {
      outDir: `${out}/preload`,
      target: 'node24.14',
      // A sandboxed preload script cannot be an ES module.
      rolldownOptions: {
        input: { preload: 'src-main/desktop/preload.ts' },
        output: { format: 'cjs', entryFileNames: '[name].cjs' },
      },
    },
  },
  renderer: {
    root: 'src-renderer',
    plugins: [react()],
    worker: { format: 'es' },
    build: {
      outDir: `${out}/renderer`,
      emptyOutDir: true,
      target: 'chrome146',
      minify: true,
      license: { fileName: 'LICENSES.md' },
      chunkSizeWarningLimit: 2000,
      rolldownOptions: {
        input: resolve('src-renderer/index.html'),
        checks: { moduleLevelDirective: false },
        // PDF.js asks for its image decoders by name.
        output: {
          assetFileNames: ({ names }) => `assets/[name]${names[0]?.includes('_nowasm_') ? '' : '-[hash]'}[extname]`,
        },
      },
    },
  },
});
