import type { Plugin, Rolldown } from 'vite';

/**
 * Names a module's chunk after the programs that cannot start without it, or gives no name if all can. Left to itself
 * the bundler also splits at every dynamic import, and an engine then spends its start on eighty small files.
 */
export function chunkByProgram(programs: Record<string, string>) {
  const entries = Object.values(programs);
  return (id: string, bundle: Rolldown.ChunkingContext): string | null => {
    if (entries.includes(id)) return null;
    const importers = new Set([id]);
    for (const module of importers) {
      for (const next of bundle.getModuleInfo(module)?.importers ?? []) importers.add(next);
    }
    const needers = Object.entries(programs).filter(([, entry]) => importers.has(entry));
    const name = needers.map(([program]) => program).join('-');
    // Another program may import a library later, and must not get Electron with it.
    if (name === 'desktop' && !/src-main.desktop/.test(id)) return 'desktop-libraries';
    return name || null;
  };
}

/** The bundler supplies `require` and `__dirname` itself. electron-vite's would collide with libraries' own. */
export const withoutCommonJsShim: Plugin = {
  name: 'without-commonjs-shim',
  configResolved({ plugins }) {
    for (const plugin of plugins) if (plugin.name === 'vite:esm-shim') plugin.renderChunk = undefined;
  },
};
