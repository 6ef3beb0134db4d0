import assert from 'node:assert/strict';
import { hash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { hasEnded } from '../core/instance.ts';
import { randomCommand } from '../core/property/commands.testing.ts';
import { diceFor } from '../core/property/random.testing.ts';
import { FILE_KIND } from './office.testing.ts';

const OPEN_DOCUMENTS = 12;
const FILE_NAMES = ['正文.txt', 'a/b.txt', 'CON', '附件 1.pdf'];
/** `randomCommand` extends a deadline to this long after `now`. */
const EXTENSION = 1_000_000;

/** Business systems on a bad network: they overlap, send again, and hear some answers late or never. */
export class Clients {
  #engine;
  #office;
  #ledger;
  #tally;
  #documents = new Set();
  #serial = 0;
  #working = true;
  #aborted = false;

  constructor({ engine, office, ledger, tally }) {
    [this.#engine, this.#office, this.#ledger, this.#tally] = [engine, office, ledger, tally];
  }

  /** Resolves after `finish`, once every request has been answered. */
  run(seed, count) {
    const work = async (dice) => {
      while (this.#working) await (dice.chance(0.1) ? this.#lookBack(dice) : this.#act(dice));
    };
    return Promise.all(Array.from({ length: count }, (_, number) => work(diceFor(`${seed} client ${number}`))));
  }

  finish() {
    this.#working = false;
  }

  abort() {
    this.#working = false;
    this.#aborted = true;
  }

  /** Sends the request until an engine answers it with something other than 503. */
  async call(role, path, body = undefined, { method = body ? 'POST' : 'GET', headers = {} } = {}) {
    const json = body && !(body instanceof FormData);
    const request = {
      method,
      headers: {
        authorization: `Bearer ${this.#office.tokens[role]}`,
        ...(json && { 'content-type': 'application/json' }),
        ...headers,
      },
      body: json ? JSON.stringify(body) : body,
    };
    for (; !this.#aborted; await sleep(25)) {
      if (!this.#engine.url) continue;
      const reply = await fetch(`${this.#engine.url}/api/v1${path}`, request)
        .then(async (response) => ({ response, bytes: Buffer.from(await response.arrayBuffer()) }))
        .catch(() => this.#tally.count('cut off'));
      if (!reply) continue;
      const { response, bytes } = reply;
      this.#tally.count(response.status === 503 ? 'unavailable' : 'answers');
      if (response.status === 503) continue;
      assert([200, 202, 404, 409, 422].includes(response.status), `${path}: ${response.status} ${bytes}`);
      return response.headers.get('content-type')?.includes('json') ? JSON.parse(bytes) : bytes;
    }
    throw new Error('The campaign has ended');
  }

  async sendTogether(role, entries) {
    const known = entries.map(({ fate }) => fate);
    const { answers } = await this.call(role, '/command-batches', { commands: entries.map(({ command }) => command) });
    for (const [index, entry] of entries.entries()) this.#hear(entry, answers[index], known[index]);
  }

  #hear(entry, answer, known) {
    this.#ledger.hear(entry, answer, known);
    this.#tally.count(known ? 'repeats' : entry.fate.result);
    if (answer.state && !hasEnded(answer)) this.#documents.add(answer.instance);
  }

  async #send(dice, entry) {
    if (dice.chance(0.3)) await sleep(dice.below(20));
    const known = entry.fate;
    const body = dice.chance(0.5) ? entry.command : Object.fromEntries(Object.entries(entry.command).reverse());
    const headers = dice.chance(0.2) ? { prefer: 'respond-async' } : {};
    this.#hear(entry, await this.call(entry.role, '/commands', body, { headers }), known);
  }

  async #settle(entry) {
    const known = entry.fate;
    this.#hear(entry, await this.call(entry.role, `/commands/${entry.command.id}/settle`, {}), known);
  }

  async #upload(dice) {
    const bytes = Buffer.alloc(dice.one([0, 40, 3_000, 3_000, 70_000]), `${dice.below(300)} `);
    const form = new FormData();
    form.set('file', new Blob([bytes]), 'file');
    const stored = await this.call('service', '/files', form);
    assert.deepEqual(stored, { content: hash('sha256', bytes), size: bytes.length });
    this.#ledger.uploads.set(stored.content, stored.size);
    return { name: dice.one(FILE_NAMES), content: stored.content, kind: FILE_KIND };
  }

  async #fileChange(dice, attachments) {
    const old = dice.chance(0.5) ? dice.one(attachments)?.id : undefined;
    if (old && dice.chance(0.4)) return dice.one([{ remove: old }, { rename: old, name: dice.one(FILE_NAMES) }]);
    return { ...(await this.#upload(dice)), replaces: old };
  }

  /** Up to four commands, all made from one sight of a document. */
  async #compose(dice) {
    if (this.#documents.size === 0 || (this.#documents.size < OPEN_DOCUMENTS && dice.chance(0.3))) {
      const urgency = dice.one(['normal', 'normal', 'urgent', 'critical']);
      const start = { actor: dice.one(['eve', 'cat']), action: 'start', flow: dice.one(['main', 'main', 'child']) };
      return { commands: [{ command: { ...start, title: '通知', urgency } }], attachments: [] };
    }
    const view = await this.call('admin', `/instances/${dice.one([...this.#documents])}`);
    assert(view.log, `a document that was answered for is gone: ${view.message}`);
    if (hasEnded(view) || dice.chance(0.02)) this.#documents.delete(view.id);
    for (const { instance, outcome } of view.places.flatMap(({ children = [] }) => children)) {
      if (instance && !outcome) this.#documents.add(instance);
    }
    const todo = new Map(view.todo.map(({ item, ...rest }) => [item, { id: item, ...rest }]));
    const seen = {
      rows: new Map([[view.id, { instance: view, todo, steps: view.log.map((entry) => ({ entry })) }]]),
      world: () => this.#office,
      now: Date.now() + 300 - EXTENSION,
    };
    const commands = Array.from({ length: 1 + dice.below(4) }, () => randomCommand(dice, seen, { admins: true }));
    return { commands, attachments: view.attachments };
  }

  async #act(dice) {
    const { commands, attachments } = await this.#compose(dice);
    const entries = [];
    for (const { command, asAdmin } of commands) {
      if (['start', 'send', 'save'].includes(command.action) && dice.chance(0.3)) {
        command.attachments = [await this.#fileChange(dice, attachments)];
      }
      entries.push(this.#ledger.add({ id: `c${++this.#serial}`, ...command }, asAdmin ? 'admin' : 'service'));
    }
    const requests = entries.flatMap((entry) => [
      this.#send(dice, entry),
      dice.chance(0.15) && this.#send(dice, entry),
      dice.chance(0.05) && this.sendTogether(entry.role, [entry, entry]),
      dice.chance(0.03) && this.#settle(entry),
    ]);
    await Promise.all(requests);
  }

  /** An old request turns up again, or its id is used for something else. */
  async #lookBack(dice) {
    const entry = dice.one(this.#ledger.checked);
    if (!entry) return;
    if (dice.chance(0.8)) return this.#send(dice, entry);
    const { code, result } = await this.call(entry.role, '/commands', { ...entry.command, opinion: 'another' });
    assert(['conflict', 'abandoned', 'spooled'].includes(code ?? result), `${entry.command.id} was used twice`);
  }
}
