import { join, resolve } from 'node:path';
import type { Instance } from '../core/instance.ts';
import { type Settings, STORE_FOLDER, type ZoneName } from '../store/settings.ts';
import { asciiName, safeName } from './names.ts';

/** Where a workspace's files are. It is read afresh each time, since the settings can change. */
export interface Site {
  dir: string;
  settings: Settings;
}

export const DOCUMENT_ZONES = ['working', 'backup', 'archive', 'mail'] as const;
export type DocumentZone = (typeof DOCUMENT_ZONES)[number];

export const filesRoot = ({ dir, settings }: Site): string => resolve(dir, settings.zones.root);

export const storeRoot = (site: Site): string => join(filesRoot(site), STORE_FOLDER);

export const contentPath = (site: Site, content: string): string => join(storeRoot(site), content.slice(0, 2), content);

export const zoneRoot = (site: Site, zone: ZoneName): string => join(filesRoot(site), site.settings.zones[zone]);

export const segmentIn = (zone: ZoneName, id: string): string => (zone === 'archive' ? asciiName(id) : safeName(id));

export type Level = 'company' | 'department' | 'month' | 'instance';

/** What the folders of a zone stand for, from its root down to an instance's own. */
export function levelsOf(zone: ZoneName): Level[] {
  if (zone === 'templates') return [];
  return zone === 'mail' ? ['company', 'month', 'instance'] : ['company', 'department', 'month', 'instance'];
}

export function instanceSegments(zone: ZoneName, instance: string, place: Instance['place']): string[] {
  const [company, department, month] = place;
  const ids = { company, department, month, instance };
  return levelsOf(zone).map((level) => segmentIn(zone, ids[level]));
}

export const instanceFolder = (site: Site, zone: ZoneName, instance: string, place: Instance['place']): string =>
  join(zoneRoot(site, zone), ...instanceSegments(zone, instance, place));
