/** `LIUZHUAN_TEST_POSTGRES=own` runs the whole suite on a PostgreSQL that is started for it. */
export default async function setup() {
  if (process.env.LIUZHUAN_TEST_POSTGRES !== 'own') return undefined;
  const cluster = await (await import('./cluster.testing.ts')).startCluster();
  process.env.LIUZHUAN_TEST_POSTGRES = cluster.url;
  return cluster.remove;
}
