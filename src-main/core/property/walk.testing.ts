import assert from 'node:assert/strict';
import { REPAIRS } from '../command.ts';
import { checkFlow } from '../flow/checks/index.ts';
import { flowSchema } from '../flow/schema.ts';
import { hasEnded } from '../instance.ts';
import { instanceProblems } from '../invariants.ts';
import { MemoryWorkspace } from '../scenario/memory.ts';
import { deadlinesOf, isWaitingOn, workItems } from '../tree/waits.ts';
import { openVisits } from '../tree/walk.ts';
import { documentAsOf } from '../view/as-of.ts';
import { viewDocument } from '../view/document.ts';
import { offersFor } from '../view/offers.ts';
import { rehearse } from '../view/preview.ts';
import { randomCommand } from './commands.testing.ts';
import { directory, randomFlows, renamed } from './flows.testing.ts';
import { missingBranches } from './join-oracle.testing.ts';
import { diceFor } from './random.testing.ts';

const COMMANDS_A_WALK = 250;
const HOUR = 3_600_000;

/** As a database would give it back, and frozen so that the rules cannot change what they were given. */
const stored = (value) =>
  JSON.parse(JSON.stringify(value), (_, part) => (typeof part === 'object' && part ? Object.freeze(part) : part));

/** Sends random commands through random flows, checking after each. `tally` counts what happened. */
export function walk(seed, tally) {
  const dice = diceFor(seed);
  const admins = seed % 2 === 0;
  const { flows, joins } = randomFlows(dice, { loopsRoundSplits: admins });
  for (const flow of flows)
    assert.deepEqual(
      checkFlow(flowSchema.parse(flow), (key) => flows.find((one) => one.key === key)),
      [],
    );
  const workspace = new MemoryWorkspace({ directory, flows, timeZone: 'Asia/Shanghai', series: [] }, 0);
  if (admins) for (const flow of flows) workspace.publish(renamed(flow));
  const count = (name) => {
    tally[name] = (tally[name] ?? 0) + 1;
  };
  const checked = new Map();
  const itemsEverOpened = new Set();
  let serial = 0;
  let lastRefusal;

  const held = () =>
    [...workspace.rows.values()]
      .flatMap(({ instance, todo }) =>
        [...todo.values()].map(({ person, status }) => `${instance.id} ${person}@${status}`),
      )
      .sort();
  const isOpen = () => [...workspace.rows.values()].some(({ instance }) => !hasEnded(instance));

  function submit(given, asAdmin) {
    const command = { id: `c${++serial}`, ...given };
    const decision = workspace.submit(command, asAdmin);
    count('commands');
    lastRefusal = decision.refusal;
    if (decision.refusal) return decision;
    count(command.action === 'send' && !command.disposal ? 'bringBack' : command.action);
    for (const { id } of decision.changes.flatMap(({ opened }) => opened)) {
      assert(!itemsEverOpened.has(id), `the work item ${id} was opened twice`);
      itemsEverOpened.add(id);
    }
    checkInvariants();
    return decision;
  }

  function checkInvariants() {
    const world = workspace.world();
    for (const rows of workspace.rows.values()) {
      const { id, revision, flow, version } = rows.instance;
      const since = checked.get(id) ?? 0;
      if (since === revision) continue;
      checked.set(id, revision);
      rows.instance = stored(rows.instance);
      for (let index = since; index < revision; index++) rows.steps[index] = stored(rows.steps[index]);
      const { instance, todo, steps, deadlines } = rows;
      assert.deepEqual(instanceProblems(instance, workspace, world), []);
      assert.deepEqual(new Set(todo.keys()), new Set(workItems(instance).map((item) => item.id)));
      assert.equal(steps.length, revision);
      if (hasEnded(instance)) assert(rows.participants.has(instance.starter.person), `${id} is lost to its starter`);
      for (const { person } of todo.values())
        assert(
          world.directory.eligible(person, instance.secrecy),
          `${person} may not hold ${id} after ${steps.at(-1).entry.action}`,
        );
      const stuck = (visit) =>
        workspace.unheard.some(({ command }) => command.instance === id && command.visit === visit);
      const ringing = deadlinesOf(instance).filter(({ visit }) => deadlines.has(visit) || !stuck(visit));
      assert.deepEqual(deadlines, new Map(ringing.map(({ visit, at }) => [visit, at])));
      for (const { visit } of openVisits(instance).filter((one) => isWaitingOn(instance, one.visit.id))) {
        const called = workspace.effects.some(
          (effect) => effect.kind === 'call' && effect.instance === id && effect.visit === visit.id,
        );
        assert(called || stuck(visit.id), `nothing will carry ${id} on from ${visit.status}`);
      }
      const log = steps.map(({ entry }) => entry);
      if (!admins) {
        for (let end = since + 1; end <= revision; end++)
          assert.deepEqual(missingBranches(log.slice(0, end), joins[flow], world.flow(flow, version)), []);
      }
      if (instance.state === 'completed') {
        const view = viewDocument(instance, steps, [], { admin: true }, world);
        assert.deepEqual(documentAsOf(view, revision + 1).fields, view.fields);
      }
    }
    assert(workspace.numbers.every(({ number }, index) => number === index + 1));
    assert.equal(new Set(workspace.numbers.map(({ instance }) => instance)).size, workspace.numbers.length);
  }

  function answerCalls() {
    for (const { instance } of [...workspace.rows.values()]) {
      for (const { visit } of openVisits(instance)) {
        if (visit.kind === 'call')
          submit({ action: 'answer', instance: instance.id, visit: visit.id, fields: { aside: 'answered' } });
      }
    }
  }

  /** What is offered is accepted; and this command, if it is accepted, is offered. */
  function checkOffers(command, asAdmin) {
    const world = workspace.world(asAdmin);
    const { actor, instance, action, disposal, direct } = command;
    const { actions } = offersFor(workspace, instance, actor, world, command.fields);
    for (const offer of actions.filter(({ pick }) => !pick || pick.optional)) {
      const typed = offer.command.action === 'amend' ? { urgency: 'critical' } : {};
      const { refusal } = rehearse(workspace, { id: 'x', actor, instance, ...offer.command, ...typed }, world);
      assert(!refusal || command.fields, `${JSON.stringify(offer)} was offered, but: ${refusal?.message.en}`);
      count('offers');
    }
    if (REPAIRS.includes(action)) return;
    // A claim with nobody to take the item from is accepted, but is not worth a button.
    if (action === 'claim' || rehearse(workspace, { id: 'x', ...command }, world).refusal) return;
    const isIt = ({ command: offered }) =>
      offered.action === action && offered.disposal === disposal && !offered.direct === !direct;
    assert(actions.some(isIt) || command.to, `${JSON.stringify(command)} is accepted, but was not offered`);
  }

  function sendAndWithdraw(command) {
    const before = held();
    const sent = submit(command);
    if (sent.refusal) return;
    const [{ after, step }] = sent.changes;
    const { refusal } = submit({ actor: command.actor, action: 'withdraw', instance: command.instance });
    const wasReturnedDirect = openVisits(sent.changes[0].before).some(
      ({ visit }) => visit.parked && visit.status === step.entry.status,
    );
    const calls = sent.effects.some(({ kind }) => kind === 'call');
    if (refusal)
      assert(
        hasEnded(after) || calls || wasReturnedDirect,
        `a fresh send could not be withdrawn: ${refusal.message.en}`,
      );
    else assert.deepEqual(held(), before);
    if (!refusal) count('sendThenWithdraw');
  }

  /** Whatever has been done to them, documents still finish when everyone simply does their part. */
  function finishAll() {
    for (let round = 0; isOpen(); round++) {
      let progressed = false;
      const tryTo = (command, asAdmin) => {
        progressed = !submit(command, asAdmin).refusal || progressed;
      };
      for (const { instance, todo, mail } of [...workspace.rows.values()].filter((rows) => !hasEnded(rows.instance))) {
        const flow = workspace.world().flow(instance.flow, instance.version);
        if (instance.state === 'suspended') tryTo({ actor: 'root', action: 'resume', instance: instance.id }, true);
        for (const { person, kind, readAt } of mail) {
          if (kind === 'circulation' && readAt === undefined)
            tryTo({ actor: person, action: 'read', instance: instance.id });
        }
        for (const { id, person, status, capacity } of [...todo.values()]) {
          const disposal = capacity ? undefined : flow.disposalsFrom(status).find(({ against }) => !against).key;
          tryTo({ actor: person, action: capacity ? 'reply' : 'send', instance: instance.id, item: id, disposal });
        }
      }
      const calls = tally.answer;
      answerCalls();
      assert(progressed || tally.answer !== calls || !isOpen(), `stuck: ${held()} ${lastRefusal?.message.en}`);
      assert(round < 5_000, 'it never finishes');
    }
  }

  for (let sent = 0; sent < COMMANDS_A_WALK; sent++) {
    if (!isOpen()) submit({ actor: dice.one(['eve', 'cat']), action: 'start', flow: 'main', title: 't' });
    if (dice.chance(0.15)) answerCalls();
    if (dice.chance(0.03)) {
      workspace.advanceTo(workspace.now + dice.below(4) * HOUR);
      checkInvariants();
    }
    const { command, asAdmin } = randomCommand(dice, workspace, { admins });
    if (dice.chance(0.03)) checkOffers(command, asAdmin);
    if (command.action === 'send' && dice.chance(0.15)) sendAndWithdraw(command);
    else submit(command, asAdmin);
  }
  finishAll();
}
