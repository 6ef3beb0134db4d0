#!/usr/bin/env node
// The package's `bin`. What it imports statically must load under Node 20, where SQLite's binding would crash.
import module from 'node:module';
import { join } from 'node:path';
import { cacheFolder } from './lib/cache.js';
import { useCurrentNode } from './lib/node.js';
import { fail } from './lib/progress.js';

await useCurrentNode().catch(fail);
module.enableCompileCache(join(cacheFolder(), 'code'));

const args = process.argv.slice(2);
const [, workspace] = args.join('\0').match(/^--workspace[=\0]([^\0]+)$/) ?? [];
if (args.length === 0 || workspace) {
  const { openConsole } = await import('./lib/console.js');
  const serveArgs = await openConsole(workspace).catch(fail);
  process.argv.splice(2, args.length, ...serveArgs);
}
await import('../src-main/cli/main.ts');
