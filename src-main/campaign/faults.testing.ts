import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { checkInvariants } from './audit.testing.ts';

/** The command line's status for a workspace that cannot be opened. */
const UNUSABLE = 2;
/** Longer than SQLite waits for a lock. */
const LONG_LOCK = 2_300;

async function kill({ engine, tally }, when) {
  assert.equal(await engine.end(), 'SIGKILL');
  tally.count('kills');
  tally.count(`kills ${when}`);
}

async function killUnderLoad(scene) {
  await scene.more('answers', scene.dice.below(50));
  await sleep(scene.dice.below(4));
  await kill(scene, 'under load');
  if (scene.dice.chance(0.7)) await scene.database.forgetEngines(scene);
}

/** While a fault lasts, an engine may refuse to start, but must say why. One that does start must then recover. */
async function restartDuring(scene, fault) {
  const { engine } = scene;
  await kill(scene, fault);
  const before = engine.errors.length;
  engine.start();
  await scene.until('the engine starts or refuses to', () => engine.url || engine.died !== undefined, true);
  if (engine.url) return;
  assert.equal(engine.died, UNUSABLE);
  assert.match(engine.errors.slice(before), /cannot be (read or written|reached)/);
  await engine.end();
}

/** After the fault the engine takes commands again: the same engine, unless it was killed meanwhile. */
async function outlast(scene, fault, mend) {
  const { dice, engine, database } = scene;
  if (dice.chance(0.4)) await restartDuring(scene, fault);
  await mend();
  await database.revive();
  if (engine.pid === undefined) engine.start();
  await scene.more('applied', 3);
  await killUnderLoad(scene);
}

/** Each begins with an engine that serves, and ends with it killed. */
export const FAULTS = {
  kill: killUnderLoad,

  async killAndVerify(scene) {
    await killUnderLoad(scene);
    await checkInvariants(scene);
  },

  async killWhileRecovering(scene) {
    const { dice, engine } = scene;
    await killUnderLoad(scene);
    engine.start();
    await scene.until('the engine loads', () => engine.loaded);
    await sleep((dice.below(120) / 100) * scene.openingTime);
    await kill(scene, engine.url ? 'just after start-up' : 'during start-up');
  },

  async fillDisk(scene) {
    const { dice, engine, database, tally } = scene;
    const makeRoom = scene.owing(database.disk.fill(engine, dice.one([0, 4_096, 30_000, 200_000])));
    tally.count('full disks');
    await scene.more('unavailable', 5 + dice.below(30));
    await outlast(scene, 'on a full disk', makeRoom);
  },

  async lockDatabase(scene) {
    const { dice, database, tally } = scene;
    const unlock = scene.owing(await database.lock(scene));
    tally.count('locks');
    await sleep(dice.chance(0.5) ? LONG_LOCK : dice.below(300));
    if (dice.chance(0.5)) return kill(scene, 'on a locked database').finally(unlock);
    await unlock();
    await scene.more('applied', 3);
    await killUnderLoad(scene);
  },

  async killDatabase(scene) {
    const { dice, database, tally } = scene;
    await scene.more('answers', dice.below(30));
    await database.kill();
    tally.count('kills of the database');
    await sleep(dice.below(300));
    await outlast(scene, 'while the database is away', () => {});
  },
};
