import type { IncomingMessage, ServerResponse } from 'node:http';
import { OpenAPIHandler } from '@orpc/openapi/node';
import { call } from '@orpc/server';
import { RPCHandler } from '@orpc/server/node';
import type { StandardHandleResult } from '@orpc/server/standard';
import type { Command } from '../../core/command.ts';
import type { Identify } from '../access/caller.ts';
import { type Context, unauthorized } from '../access/rules.ts';
import { errorBody, explain, notFound } from '../errors.ts';
import { router } from '../router.ts';
import type { Services } from '../services.ts';
import { hasForm, readBody } from './body.ts';
import { sendFile } from './download.ts';
import { languageOf, sendJson } from './respond.ts';
import { readUpload } from './upload.ts';

export const API_PREFIX = '/api/v1';
export const RPC_PREFIX = '/rpc';

/** Their files are stored as they arrive. The number is of the fields that the console's client puts first. */
const UPLOADS = new Map([
  [`${API_PREFIX}/files`, 0],
  [`${RPC_PREFIX}/files/upload`, 1],
  [`${RPC_PREFIX}/files/uploadPart`, 1],
]);

type HttpContext = Context & { response: ServerResponse };

async function sendFiles(options: { next(): Promise<StandardHandleResult>; context: HttpContext }) {
  const { services, response } = options.context;
  const result = await options.next();
  if (!(await sendFile(response, result.response?.body, services.engine))) return result;
  return { matched: true as const, response: { status: 200, headers: {}, body: undefined } };
}

const rpc = new RPCHandler<HttpContext>(router, { interceptors: [sendFiles] });

const rest = new OpenAPIHandler<HttpContext>(router, {
  interceptors: [
    sendFiles,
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

const COMMANDS = `${API_PREFIX}/commands`;

/** The same route as `rest` would find. Its adapter costs a fifth of a command, for files and streams that this has not. */
async function submit(context: Context & Required<Pick<Context, 'http'>>, body: unknown, response: ServerResponse) {
  const answer = await call(router.commands.submit, body as Command, { context });
  sendJson(response, context.http.status ?? 200, answer);
}

/** Hands a request under either prefix to the router. Nobody's body is read before they are known. */
export async function callRouter(
  services: Services,
  identify: Identify,
  request: IncomingMessage & { body?: unknown },
  response: ServerResponse,
): Promise<void> {
  if (!identify()) throw unauthorized();
  const fields = UPLOADS.get(request.url ?? '');
  if (request.method === 'POST' && fields !== undefined && hasForm(request)) {
    request.body = await readUpload(request, response, services.engine.catalog.settings.maxFileBytes, fields);
  } else if (request.method !== 'GET') request.body = await readBody(request);
  if (request.method === 'POST' && request.url === COMMANDS) {
    return submit({ services, identify, http: { request } }, request.body, response);
  }
  const context: HttpContext = { services, identify, response };
  const { matched } = request.url?.startsWith(RPC_PREFIX)
    ? await rpc.handle(request, response, { prefix: RPC_PREFIX, context })
    : await rest.handle(request, response, { prefix: API_PREFIX, context: { ...context, http: { request } } });
  if (!matched) throw notFound('route', '接口', `${request.method} ${request.url}`);
}
