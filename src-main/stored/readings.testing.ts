import assert from 'node:assert/strict';
import { hash } from 'node:crypto';
import { router } from '../api/router.ts';
import { ZONE_NAMES } from '../store/settings.ts';

/** These tell of the running process or of the product, and not of what is stored. An export would add to it. */
const NOT_STORED = `/changes /drill /engines /metrics /sample-directory /queues/history /queues/statistics
  /queues/statistics/stream /directory/export`.split(/\s+/);
const QUEUES = ['waiting', 'error', 'dead', 'refused'];

/** The JSON that a path answers with, or the hash of its file. */
export async function read(url, token, path) {
  const response = await fetch(`${url}/api/v1${path}`, { headers: { authorization: `Bearer ${token}` } });
  const bytes = Buffer.from(await response.arrayBuffer());
  assert.equal(response.status, 200, `${path}: ${bytes}`);
  return response.headers.get('content-type').includes('json') ? JSON.parse(bytes) : hash('sha256', bytes);
}

/** What every GET route answers, by path. It fails if the router has one that it leaves out. */
export async function readEverything(url, token, { people, commands }) {
  const readings = {};
  const routes = Object.values(router).flatMap((group) => Object.values(group).map((one) => one['~orpc'].route));
  const all = routes.filter(({ method, path }) => method === 'GET' && !NOT_STORED.includes(path));
  const unread = new Set(all.map(({ path }) => path));

  async function get(route, input = {}) {
    unread.delete(route);
    const query = new URLSearchParams(input);
    const filled = route.replace(/\{(\w+)\}/g, (_, name) => {
      query.delete(name);
      return encodeURIComponent(input[name]);
    });
    const path = query.size > 0 ? `${filled}?${query}` : filled;
    readings[path] = await read(url, token, path);
    assert(!readings[path].next, `${path} has a second page`);
    return readings[path];
  }
  async function getUnder(prefix, input) {
    for (const { path } of all) {
      if (path.startsWith(prefix) && !path.slice(prefix.length).includes('{')) await get(path, input);
    }
  }
  async function browse(zone, path) {
    for (const entry of (await get('/zones/{zone}', { zone, path })).entries) {
      if (entry.kind !== 'file') await browse(zone, entry.path);
      else await get(`/zones/{zone}/${entry.path.endsWith('.txt') ? 'text' : 'file'}`, { zone, path: entry.path });
    }
  }

  for (const queue of QUEUES) for (const route of ['/queues/entries', '/queues/causes']) await get(route, { queue });
  await get('/audit', { limit: 200 });
  for (const route of [...unread]) if (!route.includes('{')) await get(route);
  for (const person of people) await getUnder('/people/{person}', { person });
  for (const id of commands) await get('/commands/{id}', { id });
  for (const { key } of readings['/drafts']) await get('/drafts/{key}', { key });
  for (const { key } of readings['/flows']) {
    await getUnder('/flows/{key}', { key });
    await get('/flows/{key}', { key, version: 1 });
  }
  for (const { instance: id } of readings['/instances'].items) {
    await getUnder('/instances/{id}', { id });
    for (const { content } of readings[`/instances/${id}`].log.flatMap(({ attachments }) => attachments?.added ?? [])) {
      await get('/instances/{instance}/files/{content}', { instance: id, content });
    }
  }
  for (const zone of ZONE_NAMES) {
    await browse(zone, '');
    if (zone !== 'templates') await get('/zones/{zone}/search', { zone, search: '通知' });
  }
  assert.deepEqual([...unread], []);
  return readings;
}
