import assert from 'node:assert/strict';

/** What an answer to a command says, in one shape for `/commands`, `/command-batches` and a look-up. */
export function fateOf(answer) {
  if (answer.result === 'applied' || ['queued', 'spooled', 'dead'].includes(answer.result)) return answer;
  if (answer.result === 'abandoned' || answer.code === 'abandoned') return { result: 'abandoned' };
  assert(!['conflict', 'invalid-input', 'unknown-content'].includes(answer.code), JSON.stringify(answer));
  return { result: 'refused', code: answer.code, words: answer.words };
}

export const isFinal = ({ result }) => ['applied', 'refused', 'abandoned'].includes(result);

/** All that the clients have sent and been told. It is kept outside the engine, and is what the engine is held to. */
export class Ledger {
  /** By id: `{ command, role, fate }`. `fate` is the last word on it, once there has been one. */
  commands = new Map();
  /** The size of each upload that was answered, by its hash. */
  uploads = new Map();
  /** Answered from the database since it was last searched for them. */
  unchecked = new Set();
  /** Found in the database after a later fault, so that sending one again cannot hide its loss. */
  checked = [];

  add(command, role) {
    const entry = { command, role };
    this.commands.set(command.id, entry);
    return entry;
  }

  /** `known` is the fate that it had when the request left. */
  hear(entry, answer, known) {
    const fate = fateOf(answer);
    const { id } = entry.command;
    // An engine that cannot reach its database cannot know that it has seen the id.
    if (known && isFinal(known) && fate.result !== 'spooled') assert(isFinal(fate), `${id} is ${fate.result} again`);
    if (entry.fate && isFinal(entry.fate)) {
      if (isFinal(fate)) assert.deepEqual(fate, entry.fate, `${id} got two answers`);
      return;
    }
    if (entry.fate && fate.result === 'abandoned') assert.fail(`${id} was ${entry.fate.result}, and is now unknown`);
    if (fate.result === 'spooled' && entry.fate) return;
    entry.fate = fate;
    if (fate.result !== 'spooled') this.unchecked.add(entry);
  }
}
