import { z } from 'zod';
import type { NamedText } from '../../core/flow/file.ts';
import type { FlowFile } from '../../core/flow/schema.ts';
import { keySchema, nameSchema } from '../../core/names.ts';
import type { Suite } from '../../core/scenario/suite.ts';

export const MANIFEST = 'pack.json';
export const MOST_FLOWS = 500;
export const MAX_PACK_BYTES = 100_000_000;

export const manifestSchema = z.strictObject({
  format: z.literal('liuzhuan.pack/1'),
  workspace: nameSchema,
  packedAt: z.iso.datetime(),
  flows: z
    .array(z.strictObject({ key: keySchema, version: z.int().min(1), scenarioFiles: z.int().min(0).max(1_000) }))
    .min(1)
    .max(MOST_FLOWS),
});

export interface PackedFlow {
  source: NamedText;
  flow: FlowFile;
  /** In the workspace that it was packed in. */
  version: number;
  suites: Suite[];
}

export interface Pack {
  workspace: string;
  packedAt: string;
  flows: PackedFlow[];
  templates: Map<string, Uint8Array>;
}

export const templatePath = (name: string): string => `templates/${name}`;
