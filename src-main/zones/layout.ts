import { join, resolve } from 'node:path';
import type { Instance } from '../core/instance.ts';
import { type Settings, STORE_FOLDER, type ZoneName } from '../store/settings.ts';
import { asciiName, safeName } from './names.ts';

/** Where a workspace's files are. It is read afresh each time, since the settings can change. */
export interface Site {
  dir: string;
  settings: Settings;
}

export const storeRoot = ({ dir, settings }: Site): string => resolve(dir, settings.zones.root, STORE_FOLDER);

export const contentPath = (site: Site, content: string): string => join(storeRoot(site), content.slice(0, 2), content);

export const zoneRoot = ({ dir, settings }: Site, zone: ZoneName): string =>
  resolve(dir, settings.zones.root, settings.zones[zone]);

export const segmentIn = (zone: ZoneName, id: string): string => (zone === 'archive' ? asciiName(id) : safeName(id));

export type Level = 'company' | 'department' | 'month' | 'instance';

/** What the folders of a zone stand for, from its root down to an instance's own. */
export function levelsOf(zone: ZoneName): Level[] {
  if (zone === 'templates') return [];
  return zone === 'mail' ? ['company', 'month', 'instance'] : ['company', 'department', 'month', 'instance'];
}

export function instanceFolder(site: Site, zone: ZoneName, instance: string, place: Instance['place']): string {
  const [company, department, month] = place;
  const ids = { company, department, month, instance };
  return join(zoneRoot(site, zone), ...levelsOf(zone).map((level) => segmentIn(zone, ids[level])));
}
