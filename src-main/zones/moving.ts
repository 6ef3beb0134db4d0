import { readdir } from 'node:fs/promises';
import { ifPresent } from '../store/durable.ts';
import { type Settings, ZONE_NAMES } from '../store/settings.ts';
import { WorkspaceError } from '../store/workspace-error.ts';
import { type Site, storeRoot, zoneRoot } from './layout.ts';

const rootsOf = (site: Site) => [storeRoot(site), ...ZONE_NAMES.map((zone) => zoneRoot(site, zone))];

/** Settings that pointed away from a folder with files in it would lose them. */
export async function refuseToMoveFiles(site: Site, settings: Settings): Promise<void> {
  const next = rootsOf({ dir: site.dir, settings });
  for (const [index, root] of rootsOf(site).entries()) {
    if (root !== next[index] && (await ifPresent(readdir(root)))?.length)
      throw new WorkspaceError('zone-in-use', site.dir, root);
  }
}
