import type { IncomingMessage, ServerResponse } from 'node:http';
import { OpenAPIHandler } from '@orpc/openapi/node';
import { RPCHandler } from '@orpc/server/node';
import type { StandardHandleResult } from '@orpc/server/standard';
import { generateContentDisposition } from '@orpc/standard-server';
import type { Identify } from '../access/caller.ts';
import { type Context, unauthorized } from '../access/rules.ts';
import { errorBody, explain, notFound } from '../errors.ts';
import { router } from '../router.ts';
import type { Services } from '../services.ts';
import { hasForm, readBody } from './body.ts';
import { languageOf } from './respond.ts';
import { readUpload } from './upload.ts';

export const API_PREFIX = '/api/v1';
export const RPC_PREFIX = '/rpc';

/** A browser must save a user's file, never show it as a page of this origin. */
async function filesAsAttachments({ next }: { next(): Promise<StandardHandleResult> }): Promise<StandardHandleResult> {
  const result = await next();
  if (result.response?.body instanceof File) {
    result.response.headers['content-disposition'] = generateContentDisposition(
      result.response.body.name,
      'attachment',
    );
    result.response.headers['content-security-policy'] = "sandbox; default-src 'none'";
  }
  return result;
}

const rpc = new RPCHandler<Context>(router, { interceptors: [filesAsAttachments] });

const rest = new OpenAPIHandler<Context>(router, {
  interceptors: [
    filesAsAttachments,
    async ({ next, context, request }) => {
      try {
        const result = await next();
        if (result.matched && context.http?.status) result.response.status = context.http.status;
        return result;
      } catch (error) {
        const known = explain(error);
        if (!known) throw error;
        const body = errorBody(known, languageOf(request));
        return { matched: true, response: { status: known.status, headers: {}, body } };
      }
    },
  ],
});

/** Hands a request under either prefix to the router. Nobody's body is read before they are known. */
export async function callRouter(
  services: Services,
  identify: Identify,
  request: IncomingMessage & { body?: unknown },
  response: ServerResponse,
): Promise<void> {
  if (!identify()) throw unauthorized();
  if (request.method === 'POST' && request.url === `${API_PREFIX}/files` && hasForm(request)) {
    request.body = await readUpload(request, response, services.engine.catalog.settings.maxFileBytes);
  } else if (request.method !== 'GET') request.body = await readBody(request);
  const context: Context = { services, identify };
  const { matched } = request.url?.startsWith(RPC_PREFIX)
    ? await rpc.handle(request, response, { prefix: RPC_PREFIX, context })
    : await rest.handle(request, response, { prefix: API_PREFIX, context: { ...context, http: { request } } });
  if (!matched) throw notFound('route', '接口', `${request.method} ${request.url}`);
}
