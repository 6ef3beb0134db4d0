import type { IncomingMessage, ServerResponse } from 'node:http';
import Negotiator from 'negotiator';
import type { Language } from '../../core/words.ts';
import { type ApiError, errorBody } from '../errors.ts';

export const languageOf = (request?: Pick<IncomingMessage, 'headers'>): Language =>
  request && new Negotiator(request).language(['en', 'zh']) === 'zh' ? 'zh' : 'en';

export function sendJson(response: ServerResponse, status: number, body: unknown): void {
  const text = JSON.stringify(body);
  response
    .writeHead(status, { 'content-type': 'application/json', 'content-length': Buffer.byteLength(text) })
    .end(text);
}

/** For a failure found before the router is reached, in the form that the caller's client reads. */
export function sendError(request: IncomingMessage, response: ServerResponse, error: ApiError): void {
  if (response.headersSent) return void response.destroy();
  if (error.status === 401) response.setHeader('www-authenticate', 'Bearer');
  const isRpc = request.url?.startsWith('/rpc/');
  sendJson(response, error.status, isRpc ? { json: error.toJSON() } : errorBody(error, languageOf(request)));
}
