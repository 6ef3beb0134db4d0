import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './project.js';

/**
 * For `npm install --global GIT-URL`, npm runs a second `npm install` in a temporary clone. That one inherits
 * `--global`, and replaces the package's folder with a link to the clone, which is deleted afterwards. This gives the
 * first npm its folder back before it unpacks. What it had installed there is gone, hence `bundleDependencies`.
 */
export function undoLinkToClone() {
  const { npm_config_global_prefix: prefix, _PACOTE_NO_PREPARE_: inSecondNpm } = process.env;
  if (!prefix || inSecondNpm || !/_cacache.tmp.git-clone/.test(root)) return;
  const folder = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'liuzhuan');
  if (!existsSync(folder) || realpathSync(folder) !== root) return;
  unlinkSync(folder);
  mkdirSync(folder);
}
