import { z } from 'zod';
import { LIMITS } from '../../core/limits.ts';
import { keySchema } from '../../core/names.ts';

/** An answer can be no larger than the fields that it sets. */
export const MOST_ANSWER_BYTES = LIMITS.fieldsSize;

export const timeLimitSchema = z.number().min(0.1).max(300).default(30).describe('Seconds');

const RESERVED_HEADERS = /^(host|content-length|content-type|transfer-encoding|connection|idempotency-key)$/i;

const target = {
  url: z
    .url({ protocol: /^https?$/, error: 'write a whole address that starts with http:// or https://' })
    .max(2_000)
    .refine((url) => !URL.parse(url)?.username && !URL.parse(url)?.password, 'put credentials in a header instead'),
  headers: z
    .record(
      z.string().regex(/^[A-Za-z0-9][\w-]{0,99}$/, 'a header name is letters, digits and "-"'),
      z.string().regex(/^[ -~]{0,4000}$/, 'a header value is one line of ASCII'),
    )
    .refine((headers) => Object.keys(headers).length <= 20, 'at most 20 headers')
    .refine((headers) => !Object.keys(headers).some((name) => RESERVED_HEADERS.test(name)), {
      error: 'the engine itself sets Host, Connection, Idempotency-Key and the headers that describe the body',
    })
    .default({})
    .describe('Values are secrets: they are listed as "", and saving "" keeps the stored one'),
  timeLimit: timeLimitSchema,
};

export const endpointSchema = z.strictObject({ name: keySchema, ...target });
export type Endpoint = z.infer<typeof endpointSchema>;
export type Target = Omit<Endpoint, 'name'>;

export const gatewaySchema = z.strictObject({
  ...target,
  body: z.string().max(10_000).describe('JSON whose strings may hold {mobile}, {text}, {name}, {person} and {id}'),
});
export type Gateway = z.infer<typeof gatewaySchema>;

export interface Module {
  name: string;
  /** Only a trusted module runs. */
  state: 'trusted' | 'untrusted' | 'changed';
  sha256: string;
  timeLimit?: number;
}
