import { globSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';

const out = resolve(process.env.LIUZHUAN_OUT ?? 'out');
const workers = globSync('src-main/**/*.worker.ts').map((file) => [basename(file, '.ts'), file]);

// The targets are those of Electron 41, the oldest that the application runs on.
export default defineConfig({
  main: {
    build: {
      outDir: `${out}/main`,
      target: 'node24.14',
      // Its data is imported as JSON, and the bundler drops the attribute that says so from an external import.
      externalizeDeps: { exclude: ['chinese-days'] },
      rolldownOptions: {
        input: {
          desktop: 'src-main/desktop/main.ts',
          'engine-process': 'src-main/desktop/engine-process.ts',
          cli: 'scripts/bin.js',
          client: 'src-main/reconcile/client.ts',
          ...Object.fromEntries(workers),
        },
        // store/paths.ts relies on chunks and workers sharing one folder.
        output: { format: 'es', chunkFileNames: '[name]-[hash].js' },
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
