import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { writeFlow } from '../core/flow/file.ts';
import { runScenario } from '../core/scenario/run.ts';
import type { OpenTarget } from '../core/scenario/target.ts';
import { findScenarioFiles, loadScenarios } from '../interchange/scenarios.ts';
import { mailOf, readFamily, readSteps } from '../store/instances.ts';
import { initWorkspace } from '../store/workspace.ts';
import { addStandardTemplates } from '../zones/templates.ts';
import { ENGINE } from './answer.ts';
import { ManualClock } from './clock.ts';
import { Engine } from './engine.ts';
import { verifyWorkspace } from './verify/verify.ts';

/** Runs a scenario through the real engine, and verifies the workspace on closing. `cold` restarts it at each command. */
const openInEngine =
  ({ cold, database = undefined }): OpenTarget =>
  async (setup, now) => {
    const dir = await mkdtemp(join(tmpdir(), 'liuzhuan-'));
    await initWorkspace(dir, { timeZone: setup.timeZone, database: await database?.() });
    const clock = new ManualClock(now);
    let engine = await Engine.open(dir, { clock });
    await addStandardTemplates(engine.site);
    const publish = async (...files) => {
      await engine.catalog.publish(
        files.map((file) => ({ name: file.key, text: writeFlow(file) })),
        {},
        { runnable: true },
      );
    };
    const setDirectory = async (directory) => void (await engine.catalog.changeDirectory(() => directory, {}));
    const submit = async (command, caller) => {
      if (cold) engine = await engine.close().then(() => Engine.open(dir, { clock }));
      const answer = await engine.submit(command, caller);
      await engine.idle();
      if (answer.result === 'applied') return { instance: answer.instance };
      if (answer.result === 'refused') return { refusal: answer.refusal };
      throw new Error(`${answer.result}: ${JSON.stringify(await engine.queues.list())}`);
    };
    const observe = async (id) => {
      const rows = (table) => engine.db.selectFrom(table).selectAll().where('instance', '=', id).execute();
      return {
        instance: await engine.read((family) => family.instance(id)),
        todo: (await rows('T_WorkItem')).map(({ number, person, status }) => ({
          id: `${id}.${number}`,
          person,
          status,
        })),
        doing: (await rows('V_Doing')).map(({ person }) => person),
        unread: (await rows('T_Mail')).filter(({ readAt }) => readAt === null).map(mailOf),
        log: (await readSteps(engine.db, id)).map(({ entry }) => entry),
      };
    };
    await setDirectory(setup.directory);
    await engine.catalog.changeSeries(() => setup.series, {});
    await publish(...setup.flows);
    return {
      submit: (command, admin) => submit(command, { id: 'scenario', admin }),
      advanceTo: (instant) => clock.advanceTo(instant, engine.idle),
      answer: (instance, visit, fields) =>
        submit({ id: `answer-${visit}`, action: 'answer', instance, visit, fields }, ENGINE),
      store: async (text) => (await engine.contents.put([Buffer.from(text)])).content,
      setDirectory,
      publish,
      family: async (id) => Promise.all((await readFamily(engine.db, id)).map(observe)),
      async close() {
        const { items: failed } = await engine.queues.list({ state: 'retrying' });
        await engine.close();
        const { problems } = await verifyWorkspace(dir);
        await rm(dir, { recursive: true });
        if (problems.length + failed.length > 0) throw new Error(JSON.stringify([...problems, ...failed], null, 2));
      },
    };
  };

/** A test for each scenario under the folders, which runs it in each of the engines described. */
export async function testScenarios(folders, ...engines) {
  for (const file of await findScenarioFiles(folders)) {
    const { scenarios, setup } = await loadScenarios(file);
    describe(basename(file), () => {
      it.each(scenarios.map((scenario) => [scenario.name, scenario]))('%s', async (_, scenario) => {
        for (const engine of engines) expect(await runScenario(scenario, setup, openInEngine(engine))).toBeUndefined();
      });
    });
  }
}
