import { sep } from 'node:path';
import { unzipSync } from 'fflate';
import { readFlow } from '../../core/flow/file.ts';
import { templatesOf } from '../../core/flow/needs.ts';
import { InputError, inputError } from '../../core/input/error.ts';
import { readYaml } from '../../core/input/yaml.ts';
import { own } from '../../core/names.ts';
import { flowPath, type Suite, suitePath } from '../../core/scenario/suite.ts';
import { isTemplateName, MAX_TEMPLATE_BYTES } from '../../zones/templates.ts';
import { loadScenarios } from '../scenarios.ts';
import { decodeText } from '../text.ts';
import { MANIFEST, MAX_PACK_BYTES, manifestSchema, type Pack, type PackedFlow, templatePath } from './pack.ts';

function unzip(file: string, bytes: Uint8Array): Record<string, Uint8Array> {
  let total = 0;
  try {
    return unzipSync(bytes, {
      filter({ size, originalSize }) {
        total += Math.max(size, originalSize);
        if (total > MAX_PACK_BYTES) throw inputError('it unpacks to more than 100 MB', '解压后超过 100 MB', { file });
        return true;
      },
    });
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw inputError(
      'this is not a pack, or it is damaged; make one with "liuzhuan pack"',
      '这不是流程包，或已损坏；请重新打包',
      { file },
    );
  }
}

/**
 * Reads only the entries that the manifest and the flows name, and only from the pack. No entry's own name ever becomes
 * a path. Throws `InputError`.
 */
export async function readPack({ name: file, bytes }: { name: string; bytes: Uint8Array }): Promise<Pack> {
  const entries = unzip(file, bytes);
  async function read(path: string) {
    const name = path.replaceAll(sep, '/');
    const entry = own(entries, name);
    if (!entry) throw inputError(`the pack has no ${name}`, `流程包中缺少 ${name}`, { file });
    return Buffer.from(entry);
  }
  const { workspace, packedAt, ...manifest } = readYaml(
    decodeText(await read(MANIFEST)),
    MANIFEST,
    manifestSchema,
  ).value;

  const flows: PackedFlow[] = [];
  for (const { key, version, scenarioFiles } of manifest.flows) {
    const name = flowPath(key);
    const text = decodeText(await read(name));
    const flow = readFlow(text, name);
    if (flow.key !== key || flows.some((known) => known.flow.key === key))
      throw inputError(
        `${MANIFEST} must list the flow "${flow.key}" once, by its key`,
        `${MANIFEST} 须按标识列出流程“${flow.key}”，且只列一次`,
        { file: name },
      );
    const suites: Suite[] = [];
    for (let index = 0; index < scenarioFiles; index++) {
      const {
        scenarios,
        setup: { flows: _, ...setup },
      } = await loadScenarios(suitePath(key, index), read);
      suites.push({ setup, scenarios: scenarios.map(({ lines: _lines, ...scenario }) => scenario) });
    }
    flows.push({ source: { name, text }, flow, version, suites });
  }

  const templates = new Map<string, Uint8Array>();
  for (const name of templatesOf(flows.map(({ flow }) => flow))) {
    if (!isTemplateName(name))
      throw inputError(
        `"${name}" cannot be a template's name, which is a plain file name that ends in .docx`,
        `“${name}”不能用作模板名称：须为以 .docx 结尾的普通文件名`,
        { file },
      );
    const template = await read(templatePath(name));
    if (template.length > MAX_TEMPLATE_BYTES)
      throw inputError(`the template "${name}" is larger than 20 MB`, `模板“${name}”超过 20 MB`, { file });
    templates.set(name, template);
  }
  return { workspace, packedAt, flows, templates };
}
