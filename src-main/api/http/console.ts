import type { IncomingMessage, ServerResponse } from 'node:http';
import sirv from 'sirv';
import { rendererPath } from '../../store/paths.ts';
import { contentSecurityPolicy } from '../csp.ts';
import { failure, notFound } from '../errors.ts';
import { sendError } from './respond.ts';

/** The built console. Its files hold no data, so they need no session. */
export function consoleFiles() {
  const files = sirv(rendererPath(), { dev: true, etag: true });
  return (request: IncomingMessage, response: ServerResponse, path: string): void => {
    response.setHeader('content-security-policy', contentSecurityPolicy);
    response.setHeader('cache-control', 'no-cache');
    // sirv throws on a reversed range, and the console never asks for one.
    request.headers.range = undefined;
    files(request, response, () => {
      const unbuilt = failure(
        'not-found',
        'The console is not built. Run npm run build.',
        '控制台尚未构建，请运行 npm run build。',
      );
      sendError(request, response, path === '/' ? unbuilt : notFound('page', '页面', path));
    });
  };
}
