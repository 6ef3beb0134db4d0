import { OpenAPIGenerator } from '@orpc/openapi';
import { ZodToJsonSchemaConverter } from '@orpc/zod/zod4';
import { z } from 'zod';
import { commandSchema } from '../core/command.ts';
import { flowSchema } from '../core/flow/schema.ts';
import { scenarioFileSchema } from '../core/scenario/file.ts';
import { errorBodySchema } from './errors.ts';
import { API_PREFIX } from './http/calls.ts';
import { router } from './router.ts';

const fileSchema = (schema: z.ZodType, title: string) => () => ({
  title,
  ...z.toJSONSchema(schema, { io: 'input', reused: 'ref' }),
});

async function openApi() {
  const document = await new OpenAPIGenerator({ schemaConverters: [new ZodToJsonSchemaConverter()] }).generate(router, {
    info: { title: 'Liuzhuan', version: '1' },
    servers: [{ url: API_PREFIX }],
    security: [{ token: [] }],
    components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
    commonSchemas: {
      Command: { schema: commandSchema },
      Flow: { schema: flowSchema },
      Error: { schema: errorBodySchema },
    },
  });
  const failed = {
    description: 'A failure or a refusal',
    content: { 'application/json': { schema: { $ref: '#/components/schemas/Error' } } },
  };
  for (const operations of Object.values(document.paths ?? {})) {
    for (const operation of Object.values(operations ?? {}) as { operationId: string; responses: object }[]) {
      const [group = '', name = ''] = operation.operationId.split('.');
      const routes: Record<string, { '~orpc': { meta: { rule: string } } }> = router[group as keyof typeof router];
      const responses = { ...operation.responses, default: failed };
      Object.assign(operation, { tags: [group], 'x-access': routes[name]?.['~orpc'].meta.rule, responses });
    }
  }
  const health = {
    get: { summary: 'Whether the engine is ready', security: [], responses: { 200: { description: 'Ready' } } },
  };
  return { ...document, paths: { ...document.paths, '/health': health } };
}

const MAKERS = new Map<string, () => unknown>([
  ['openapi.json', openApi],
  ['schemas/flow.schema.json', fileSchema(flowSchema, 'Liuzhuan flow file')],
  ['schemas/scenarios.schema.json', fileSchema(scenarioFileSchema, 'Liuzhuan scenario file')],
]);
const made = new Map<string, unknown>();

/** The public descriptions of the API and the file formats, by their path below the API's prefix. */
export async function describe(name: string): Promise<unknown> {
  const make = MAKERS.get(name);
  if (make && !made.has(name)) made.set(name, make());
  return made.get(name);
}
