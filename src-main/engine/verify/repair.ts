import { rm } from 'node:fs/promises';
import { dirname, join, relative, resolve } from 'node:path';
import { ifPresent, makeFolder, syncFolder } from '../../store/durable.ts';
import { readSettings } from '../../store/settings.ts';
import { inspectWorkspace } from '../../store/workspace.ts';
import { Contents, chunksOf, hashOfFile } from '../../zones/contents.ts';
import { contentPath, filesRoot, type Site, zoneRoot } from '../../zones/layout.ts';
import { linkOrCopy } from '../../zones/place.ts';
import { recallWithdrawn } from '../../zones/purging.ts';
import { placedFiles } from '../../zones/rows.ts';
import type { FileFault } from './problem.ts';
import { type Progress, type Verification, verifyWorkspace } from './verify.ts';

/** No zone's folder can have a space in its name. */
const SET_ASIDE = 'Set aside';
/** A running engine can move a file while it is being mended. The next round puts that right. */
const ROUNDS = 3;

export interface Repair extends Verification {
  /** How many files were put back, and how many orphaned or altered ones were moved to `folder`. */
  restored: number;
  setAside: number;
  folder: string;
}

const holds = async (path: string, content: string) => (await ifPresent(hashOfFile(path))) === content;

async function place(source: string, target: string): Promise<void> {
  await makeFolder(dirname(target));
  await linkOrCopy(source, target);
  await syncFolder(dirname(target));
}

/** The paths of the files that may hold each of those contents. */
async function copiesOf(site: Site, contents: string[], orphans: FileFault[]): Promise<Map<string, string[]>> {
  const copies = new Map(contents.map((content) => [content, [] as string[]]));
  if (copies.size === 0) return copies;
  for (const { content, path } of orphans) copies.get(content)?.push(path);
  await inspectWorkspace(site.dir, async (db) => {
    for await (const { zone, folder, path, content } of placedFiles(db)) {
      copies.get(content)?.push(join(zoneRoot(site, zone), folder, path));
    }
  });
  return copies;
}

/** Touches a damaged file only when there are sound bytes to put in its place. */
async function mend(site: Site, faults: FileFault[], folder: string) {
  const done = { restored: 0, setAside: 0 };
  const keepAside = async (path: string) => {
    await place(path, join(folder, relative(filesRoot(site), path)));
    done.setAside++;
  };
  const [orphans, damaged] = [faults.filter(isOrphan), faults.filter((fault) => !isOrphan(fault))];

  const inStore = damaged.filter(({ zone }) => zone === 'store');
  const copies = await copiesOf(
    site,
    inStore.map(({ content }) => content),
    orphans,
  );
  for (const { path, content, fault } of inStore) {
    for (const source of copies.get(content) ?? []) {
      if (!(await holds(source, content))) continue;
      if (fault === 'altered') await keepAside(path);
      await new Contents(site).put(chunksOf(source), Infinity);
      done.restored++;
      break;
    }
  }
  for (const { path } of orphans) await ifPresent(keepAside(path).then(() => rm(path)));
  for (const [content, files] of Map.groupBy(damaged, (fault) => fault.content)) {
    if (!(await holds(contentPath(site, content), content))) continue;
    for (const { path, fault } of files.filter(({ zone }) => zone !== 'store')) {
      if (fault === 'altered') await keepAside(path);
      await place(contentPath(site, content), path);
      done.restored++;
    }
  }
  return done;
}

const isOrphan = ({ fault }: FileFault) => fault === 'orphaned';

/** Verifies, mends the files that can be mended, and gives what is still wrong. Call it within `asUpkeep`. */
export async function repairWorkspace(given: string, progress?: Progress): Promise<Repair> {
  const dir = resolve(given);
  const site = { dir, settings: await readSettings(dir) };
  const folder = join(filesRoot(site), SET_ASIDE, new Date().toISOString().replaceAll(':', ''));
  const total = { restored: 0, setAside: 0, folder };
  await recallWithdrawn(site);
  for (let round = 1; ; round++) {
    const found = await verifyWorkspace(dir, progress);
    const faults = new Map(found.problems.flatMap(({ file }) => (file ? [[file.path, file]] : [])));
    const done = round <= ROUNDS && (await mend(site, [...faults.values()], folder));
    if (!done || done.restored + done.setAside === 0) return { ...found, ...total };
    total.restored += done.restored;
    total.setAside += done.setAside;
  }
}
