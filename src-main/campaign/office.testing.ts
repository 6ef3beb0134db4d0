import { once } from 'node:events';
import { createServer } from 'node:http';
import { writeFlow } from '../core/flow/file.ts';
import { Flow } from '../core/flow/flow.ts';
import { directory, randomFlows, renamed } from '../core/property/flows.testing.ts';
import { Engine } from '../engine/engine.ts';
import { Extensions } from '../engine/extensions/extensions.ts';
import { initWorkspace } from '../store/workspace.ts';

export const FILE_KIND = '正文';
const BY = { credential: 'campaign' };

const withFiles = (flow) => ({
  ...flow,
  attachmentKinds: [FILE_KIND],
  statuses: flow.statuses.map((status) => (status.kind ? status : { ...status, files: { edit: [FILE_KIND] } })),
});

/** A workspace with two versions of random flows, and the endpoint that their calls reach. */
export async function randomOffice(dice, dir, database) {
  const endpoint = createServer((request, response) =>
    request.resume().on('end', () => response.end('{"fields":{"aside":"answered"}}')),
  ).listen(0, '127.0.0.1');
  await once(endpoint, 'listening');

  const flows = randomFlows(dice, { loopsRoundSplits: true }).flows.map(withFiles);
  const versions = [flows, flows.map(renamed)];
  await initWorkspace(dir, { database, errorQueues: [0.002, 0.005, 0.01] });
  const engine = await Engine.open(dir, { dormant: true });
  try {
    await engine.catalog.changeDirectory(() => directory, BY);
    for (const version of versions) {
      await engine.catalog.publish(
        version.map((flow) => ({ name: flow.key, text: writeFlow(flow) })),
        BY,
      );
    }
    const url = `http://127.0.0.1:${endpoint.address().port}`;
    await new Extensions(engine).saveEndpoint({ name: 'ask', url, headers: {}, timeLimit: 30 }, BY);
    const token = async (role) => (await engine.tokens.create({ role, name: role }, BY)).secret;
    const compiled = versions.map((files, index) => files.map((file) => new Flow(file, index + 1)));
    return {
      tokens: { admin: await token('admin'), service: await token('service') },
      flow: (key, version) => compiled[version - 1].find((flow) => flow.key === key),
      close: () => endpoint.close().closeAllConnections(),
    };
  } finally {
    await engine.close();
  }
}
