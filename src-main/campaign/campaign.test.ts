import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { DATABASES } from './databases.testing.ts';
import { bundleEngine } from './engine-process.testing.ts';
import { runEpisode, Tally } from './episode.testing.ts';

const KILLS_EACH = Number(process.env.LIUZHUAN_KILLS ?? 12) / Object.keys(DATABASES).length;
const FIRST_SEED = Number(process.env.LIUZHUAN_SEED ?? 1);
const KILLS_A_SEED = Math.min(KILLS_EACH, 50);
const SEEDS = Array.from({ length: Math.ceil(KILLS_EACH / KILLS_A_SEED) }, (_, index) => FIRST_SEED + index);

let bundle;
beforeAll(async () => {
  bundle = await bundleEngine();
  return bundle.remove;
}, 600_000);

describe.concurrent.each(Object.keys(DATABASES))('on %s', (name) => {
  const tally = new Tally();
  let database;
  beforeAll(async () => {
    database = await DATABASES[name]();
  }, 600_000);
  afterAll(() => database?.remove());

  it.each(SEEDS)(
    'every answer outlasts kills, a full disk, locks and repeats (seed %i)',
    { concurrent: false, timeout: 600_000 + KILLS_A_SEED * 30_000 },
    async (seed) => {
      await runEpisode({ seed, kills: KILLS_A_SEED, database, bundle, tally });
      for (const seen of ['applied', 'refused', 'queued', 'repeats', 'cut off']) {
        expect(tally.of(seen), seen).toBeGreaterThan(0);
      }
      const disk = database.disk.mounted ? 'a small file system' : 'a file-size limit';
      console.info(`${name} with ${disk}, up to seed ${seed}: ${JSON.stringify(tally.counts)}`);
    },
  );
});
