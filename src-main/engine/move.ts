import { randomInt } from 'node:crypto';
import { copyFile } from 'node:fs/promises';
import { dirname, join, relative, resolve } from 'node:path';
import { copyTables } from '../store/copy.ts';
import { makeFolder, syncFolder } from '../store/durable.ts';
import { requireNoWorkspace, withServer } from '../store/server-workspace.ts';
import { STORE_FOLDER, ZONE_NAMES } from '../store/settings.ts';
import { addressOf, initWorkspace, openWorkspace, type Workspace } from '../store/workspace.ts';
import { WorkspaceError } from '../store/workspace-error.ts';
import { linkOrCopy } from '../zones/place.ts';
import { filesBelow } from '../zones/walk.ts';
import { copyInto } from './copy-into.ts';
import { type Verification, verifyWorkspace } from './verify/verify.ts';

export interface MoveProgress {
  stage: 'files' | 'rows' | 'verify';
  done: number;
  total: number;
}

const filesIn = (folder: string) => Array.fromAsync(filesBelow(folder), (names) => join(folder, ...names));

/** Stored files never change, so they are linked where that is possible. Templates may be edited, and are copied. */
async function copyZones({ dir, settings: { zones } }: Workspace, target: string, tell: (step: MoveProgress) => void) {
  const root = resolve(dir, zones.root);
  const templates = new Set(await filesIn(join(root, zones.templates)));
  const folders = [STORE_FOLDER, ...ZONE_NAMES.map((zone) => zones[zone])];
  const files = (await Promise.all(folders.map((folder) => filesIn(join(root, folder))))).flat();
  const placeOf = (file: string) => join(target, relative(root, file));
  let done = 0;
  for (const [folder, within] of Map.groupBy(files, (file) => dirname(placeOf(file)))) {
    await makeFolder(folder);
    for (const file of within) {
      await (templates.has(file) ? copyFile : linkOrCopy)(file, placeOf(file));
      tell({ stage: 'files', done: ++done, total: files.length });
    }
    await syncFolder(folder);
  }
}

/**
 * Makes in the folder `target` a workspace on a database server, with all that the SQLite workspace `source` has, and
 * verifies it. The source must be closed, and is not changed. Throws `WorkspaceError`, and then leaves nothing.
 */
export async function moveToServer(
  source: string,
  target: string,
  database: string,
  tell: (step: MoveProgress) => void,
): Promise<Verification> {
  const url = addressOf(database);
  await withServer(url, (connections) => requireNoWorkspace(url, connections));
  const original = await openWorkspace(source);
  try {
    if (original.settings.database) throw new WorkspaceError('on-server', original.dir);
    await copyInto(original, target, async ({ dir, settings }) => {
      // Before the transaction, which may not stand idle for long.
      await copyZones(original, dir, tell);
      await initWorkspace(dir, { ...settings, database }, async (session) => {
        await copyTables(original.reader, session, (done, total) => tell({ stage: 'rows', done, total }));
        const identity = session.db.updateTable('T_Tally').where('name', '=', 'workspace');
        await identity.set({ value: randomInt(2 ** 47) }).execute();
      });
    });
  } finally {
    await original.close();
  }
  return verifyWorkspace(target, (done, total) => tell({ stage: 'verify', done, total }));
}
