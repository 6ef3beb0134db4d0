import { readdir } from 'node:fs/promises';
import { ifPresent } from '../store/durable.ts';
import { type Settings, ZONE_NAMES } from '../store/settings.ts';
import { WorkspaceError } from '../store/workspace-error.ts';
import { type Site, storeRoot, zoneRoot } from './layout.ts';

const rootsOf = (site: Site) => [storeRoot(site), ...ZONE_NAMES.map((zone) => zoneRoot(site, zone))];

const holdsFiles = async (folder: string) => Boolean((await ifPresent(readdir(folder)))?.length);

/** Whatever a new workspace found in its zones, a repair would set aside. */
export async function refuseToTakeFiles(site: Site): Promise<void> {
  for (const root of rootsOf(site)) if (await holdsFiles(root)) throw new WorkspaceError('zone-taken', site.dir, root);
}

/** Settings that pointed away from a folder with files in it would lose them. */
export async function refuseToMoveFiles(site: Site, settings: Settings): Promise<void> {
  const next = rootsOf({ dir: site.dir, settings });
  for (const [index, root] of rootsOf(site).entries()) {
    if (root !== next[index] && (await holdsFiles(root))) throw new WorkspaceError('zone-in-use', site.dir, root);
  }
}
