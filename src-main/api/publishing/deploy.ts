import { hash, randomUUID } from 'node:crypto';
import { dequal } from 'dequal';
import { extensionsOf, seriesOf } from '../../core/flow/needs.ts';
import { withNames } from '../../core/flow/with-names.ts';
import { InputError } from '../../core/input/error.ts';
import { obstaclesIn } from '../../core/proof/trial.ts';
import type { ProofFinding } from '../../core/proof/types.ts';
import { type By, writeAudit } from '../../engine/audit.ts';
import { fillElsewhere } from '../../engine/generate/filler.ts';
import type { Pack } from '../../interchange/pack/pack.ts';
import { readTemplate, removeTemplate, writeTemplate } from '../../zones/templates.ts';
import { elsewhere } from '../elsewhere.ts';
import type { Services } from '../services.ts';
import { notStored } from '../transfers.ts';
import { publishTried, SCENARIOS, tryFlows } from './publish.ts';

export const DEPLOYMENT = 'deployment';

export interface Deployment {
  at: number;
  signedOffBy: string;
  deployedBy?: string;
  /** The workspace that the pack came from, and the pack's SHA-256. */
  from: string;
  sha256: string;
  flows: { key: string; name: string; version: number; changed: boolean }[];
}

async function templatesIn({ engine }: Services, pack: Pack) {
  const templates = [];
  for (const [name, bytes] of pack.templates) {
    const { error } = await fillElsewhere({ template: bytes });
    if (error)
      throw new InputError([
        { file: name, message: { en: `it cannot be a template: ${error.en}`, zh: `不能用作模板：${error.zh}` } },
      ]);
    const before = await readTemplate(engine.site, name);
    templates.push({ name, bytes, before, change: changeOf(before, before?.equals(bytes)) });
  }
  return templates;
}

const changeOf = (before: unknown, same?: boolean) =>
  (before ? (same ? 'unchanged' : 'changed') : 'new') as 'new' | 'changed' | 'unchanged';

/** Reads a pack and tries it here. Nothing changes until `carryOut`. */
export async function planDeployment(services: Services, file: File) {
  const { engine, extensions } = services;
  const { catalog, site } = engine;
  const bytes = await file.bytes();
  const pack = await elsewhere(services, 'readPack', { name: file.name, bytes });
  const sources = pack.flows.map(({ source }) => source);
  const flows = pack.flows.map(({ flow }) => flow);
  const suites = new Map(pack.flows.map(({ flow, suites }) => [flow.key, suites]));
  const templates = await templatesIn(services, pack);
  const trials = await tryFlows(services, sources, suites);
  const { endpoints, modules } = await extensions.list();
  const registered = [...endpoints, ...modules.filter(({ state }) => state === 'trusted')].map(({ name }) => name);

  const worded = (finding: ProofFinding) => {
    const flow = flows.find(({ key }) => key === finding.flow);
    return flow ? withNames(flow, finding) : finding.message;
  };

  const report = {
    from: pack.workspace,
    packedAt: pack.packedAt,
    flows: trials.map(({ key, name, exhaustive, findings, scenarios }, index) => {
      const current = catalog.flow(key);
      const change = changeOf(current, dequal(current?.file, flows[index]));
      return {
        key,
        name,
        change,
        version: (current?.version ?? 0) + Number(change !== 'unchanged'),
        retired: catalog.isRetired(key),
        exhaustive,
        warnings: findings.filter(({ severity }) => severity === 'warning').map(worded),
        scenarios: { passed: scenarios.filter(({ failure }) => !failure).length, total: scenarios.length },
      };
    }),
    templates: templates.map(({ name, change }) => ({ name, change })),
    missingExtensions: extensionsOf(flows).filter((name) => !registered.includes(name)),
    missingSeries: seriesOf(flows).filter((key) => !catalog.seriesOf(key)),
    problems: obstaclesIn(trials),
  };

  async function carryOut(signedOffBy: string, by: By): Promise<void> {
    const record: Deployment = {
      at: engine.clock.now(),
      signedOffBy,
      deployedBy: by.actor ?? by.credential,
      from: pack.workspace,
      sha256: hash('sha256', bytes),
      flows: report.flows.map(({ key, name, version, change }) => ({
        key,
        name,
        version,
        changed: change !== 'unchanged',
      })),
    };
    const replaced: typeof templates = [];
    try {
      await publishTried(services, sources, trials, by, {
        async within(session, context) {
          for (const [key, kept] of suites) await engine.entries.putWithin(session, SCENARIOS, key, kept);
          await engine.entries.putWithin(session, DEPLOYMENT, randomUUID(), record);
          await writeAudit(context, session, {
            by,
            action: 'deploy',
            subject: [...suites.keys()].join(', '),
            detail: record,
          });
          // Files cannot roll back, so they go last, and are put back by hand.
          for (const template of templates.filter(({ change }) => change !== 'unchanged')) {
            await writeTemplate(site, template.name, template.bytes).catch(notStored);
            replaced.push(template);
          }
        },
      });
    } catch (error) {
      for (const { name, before } of replaced)
        await (before ? writeTemplate(site, name, before) : removeTemplate(site, name));
      throw error;
    }
  }

  return { report, carryOut };
}
