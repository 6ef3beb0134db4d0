import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';
import pg from 'pg';
import { startCluster } from '../store/testing/cluster.testing.ts';
import { emptyPlace } from '../store/testing/places.testing.ts';
import { databaseFile } from '../store/workspace.ts';
import { smallDisk } from './disk.testing.ts';

const LOCKED_TABLES = ['T_Tally', 'T_Step', 'T_Command', 'T_Queue', 'T_File'];

const tableAt = (url, table) => `${new URL(url).searchParams.get('schema')}."${table}"`;

async function sqlite() {
  const disk = smallDisk(96);
  return {
    disk,
    place: async () => ({ remove() {} }),
    /** The result unlocks it. */
    async lock({ dir }) {
      const other = new Database(databaseFile(dir), { timeout: 0 });
      for (; ; await sleep(1)) {
        try {
          other.exec('begin immediate');
          return () => other.close();
        } catch (error) {
          if (!error.code.startsWith('SQLITE_BUSY')) throw error;
        }
      }
    },
    async revive() {},
    async forgetEngines() {},
    remove: disk.remove,
  };
}

async function postgres() {
  const disk = smallDisk(256);
  const settings = ['min_wal_size = 32MB', 'max_wal_size = 32MB', 'shared_buffers = 16MB'];
  const cluster = await startCluster({ parent: disk.folder, settings });
  async function connected() {
    const client = new pg.Client(cluster.url).on('error', () => {});
    await client.connect();
    return client;
  }
  const answers = () =>
    connected().then(
      (client) => client.end().then(() => true),
      () => false,
    );
  return {
    disk,
    password: cluster.password,
    place: () => emptyPlace(cluster.url),
    async lock({ url, dice }) {
      const other = await connected();
      await other.query(`begin; lock table ${tableAt(url, dice.one(LOCKED_TABLES))} in exclusive mode`);
      return () => other.end();
    },
    /** What four seconds of silence would do, so that the next engine takes over the stored work at once. */
    async forgetEngines({ url }) {
      const client = await connected();
      await client.query(`delete from ${tableAt(url, 'T_Engine')}`).finally(() => client.end());
    },
    async kill() {
      const client = await connected();
      const { rows } = await client.query('select pid from pg_stat_activity');
      cluster.kill(rows.map(({ pid }) => pid));
    },
    /** A server that was killed, or that gave up for want of space, is started again. */
    async revive() {
      let refusal;
      for (let attempt = 0; !(await answers()); attempt++) {
        if (attempt === 300) throw new Error('PostgreSQL does not start', { cause: refusal });
        refusal = await cluster.start().catch((error) => sleep(100, error));
      }
    },
    remove: () => cluster.remove().then(disk.remove),
  };
}

/** Each gives a database on a small disk of its own, and the ways to harm it. */
export const DATABASES = { SQLite: sqlite, PostgreSQL: postgres };
