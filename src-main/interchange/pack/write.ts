import { strToU8, zipSync } from 'fflate';
import { flowsInvolved } from '../../core/proof/prepare.ts';
import { filesOfSuites, flowPath } from '../../core/scenario/suite.ts';
import { MANIFEST, manifestSchema, type Pack, templatePath } from './pack.ts';

/** A zip file. Unpacked, its scenarios run under `liuzhuan test`. */
export function writePack({ workspace, packedAt, flows, templates }: Pack): Uint8Array<ArrayBuffer> {
  const manifest = manifestSchema.parse({
    format: 'liuzhuan.pack/1',
    workspace,
    packedAt,
    flows: flows.map(({ flow: { key }, version, suites }) => ({ key, version, scenarioFiles: suites.length })),
  });
  const others = flows.map(({ flow }) => flow);
  const texts = flows.flatMap(({ flow, source, suites }) => [
    { name: flowPath(flow.key), text: source.text },
    ...filesOfSuites(
      flow.key,
      suites,
      flowsInvolved({ flow, others }).map(({ key }) => key),
    ),
  ]);
  return zipSync({
    [MANIFEST]: strToU8(`${JSON.stringify(manifest, null, 2)}\n`),
    ...Object.fromEntries(texts.map(({ name, text }) => [name, strToU8(text)])),
    ...Object.fromEntries([...templates].map(([name, bytes]) => [templatePath(name), bytes])),
  }) as Uint8Array<ArrayBuffer>;
}
