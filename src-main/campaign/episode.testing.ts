import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { diceFor } from '../core/property/random.testing.ts';
import { checkAnswered, checkExactlyOnce, checkFiles, checkInvariants, hasDrained } from './audit.testing.ts';
import { Clients } from './clients.testing.ts';
import { EngineProcess } from './engine-process.testing.ts';
import { FAULTS } from './faults.testing.ts';
import { Ledger } from './ledger.testing.ts';
import { randomOffice } from './office.testing.ts';

const CLIENTS = 8;
/** Only catches a hang. */
const PATIENCE = 90_000;
const WEIGHTS = { kill: 10, killWhileRecovering: 8, killAndVerify: 1, fillDisk: 2, lockDatabase: 1, killDatabase: 2 };

export class Tally {
  counts = {};
  of = (name) => this.counts[name] ?? 0;
  count(name) {
    this.counts[name] = this.of(name) + 1;
  }
}

/** Every fault once, in any order, and then more of them by weight. */
function* faultsFor(dice, { kill, disk }) {
  const weights = { ...WEIGHTS };
  if (!kill) delete weights.killDatabase;
  if (!disk.canFill) delete weights.fillDisk;
  const unseen = Object.keys(weights);
  while (unseen.length > 0) yield { name: unseen.splice(dice.below(unseen.length), 1)[0], owed: true };
  for (;;) yield { name: dice.weighted(weights) };
}

/** What a fault acts on, and how it waits. */
class Scene {
  ledger = new Ledger();
  /** How long the engine last took from loading its code to serving. */
  openingTime = 0;
  failure;
  /** How to undo the faults that are in force. */
  harms = new Set();

  constructor(parts) {
    Object.assign(this, parts);
    this.clients = new Clients(this);
  }

  async until(what, holds, mayDie = false, every = 4) {
    for (const deadline = performance.now() + PATIENCE; !(await holds()); await sleep(every)) {
      if (this.failure) throw this.failure;
      assert(mayDie || this.engine.died === undefined, `The engine ended by itself, with ${this.engine.died}`);
      assert(performance.now() < deadline, `It never happened that ${what}`);
    }
  }

  /** Sees to it that `mend` is called once, even if the episode fails first. */
  owing(mend) {
    this.harms.add(mend);
    return async () => this.harms.delete(mend) && mend();
  }

  more(name, count) {
    const enough = this.tally.of(name) + count;
    return this.until(`there were ${count} more ${name}`, () => this.tally.of(name) >= enough);
  }

  async serve() {
    this.engine.start();
    await this.until('the engine loads', () => this.engine.loaded);
    const loadedAt = performance.now();
    await this.until('the engine serves', () => this.engine.url);
    this.openingTime = performance.now() - loadedAt;
  }
}

async function play(scene, seed, kills, history) {
  const { clients, engine, tally } = scene;
  const enough = tally.of('kills') + kills;
  let finished = false;
  clients.run(seed, CLIENTS).then(
    () => {
      finished = true;
    },
    (error) => {
      scene.failure = error;
    },
  );
  await scene.serve();
  await scene.more('applied', 10);
  for (const { name, owed } of faultsFor(diceFor(`${seed} faults`), scene.database)) {
    if (!owed && tally.of('kills') >= enough) break;
    history.push(name);
    await FAULTS[name](scene);
    await scene.serve();
    await checkAnswered(scene);
  }

  history.push('the final audit');
  clients.finish();
  await scene.until('every request is answered', () => finished);
  await checkAnswered(scene);
  await scene.until('the queues drain', () => hasDrained(scene), false, 200);
  await checkExactlyOnce(scene);
  await checkFiles(scene);
  assert.equal(await engine.end('SIGTERM'), 0);
  await checkInvariants(scene);
  assert.doesNotMatch(engine.errors, /"type":"(Type|Range|Reference|Syntax)Error"/);
}

/** One new workspace, through at least `kills` kills. The seed gives the flows, the faults and each client's dice. */
export async function runEpisode({ seed, kills, database, bundle, tally }) {
  const dice = diceFor(seed);
  const folder = mkdtempSync(join(database.disk.folder, 'episode-'));
  const dir = join(folder, 'workspace');
  const place = await database.place();
  const office = await randomOffice(dice, dir, place.url);
  const engine = new EngineProcess(bundle, {
    LIUZHUAN_WORKSPACE: dir,
    LIUZHUAN_DATA: join(folder, 'data'),
    LIUZHUAN_DATABASE_PASSWORD: database.password,
  });
  const scene = new Scene({ dice, dir, url: place.url, database, office, engine, tally });
  const history = [];
  try {
    await play(scene, seed, kills, history);
  } catch (error) {
    const story = [`Seed ${seed} failed (LIUZHUAN_SEED=${seed}): ${error.message}`, `After: ${history.join(', ')}`];
    throw new Error([...story, `The engine last wrote: ${engine.errors.slice(-3_000)}`].join('\n'), { cause: error });
  } finally {
    scene.clients.abort();
    await engine.end();
    office.close();
    for (const mend of scene.harms) await mend();
    await database.revive();
    await place.remove();
    rmSync(folder, { recursive: true, force: true });
  }
}
