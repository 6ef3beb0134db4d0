import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { app, protocol, type Session, session, type WebContents } from 'electron';
import { lookup } from 'mrmime';
import { contentSecurityPolicy } from '../api/csp.ts';
import { ifPresent } from '../store/durable.ts';
import { rendererPath } from '../store/paths.ts';

const SCHEME = 'liuzhuan';
export const CONSOLE_URL = `${SCHEME}://console/`;

/** Copy buttons need this one. */
const ALLOWED_PERMISSION = 'clipboard-sanitized-write';
/** The build's files have plain names, so nothing here is decoded, and no path can climb out of the folder. */
const BUILT_FILE = /^(index\.html|assets\/\w[\w.-]*)$/;

export const isConsolePage = (url: string): boolean => url.split('#')[0] === CONSOLE_URL;

async function serveConsole({ url }: Request): Promise<Response> {
  const name = isConsolePage(url) ? 'index.html' : url.replace(CONSOLE_URL, '');
  const bytes = BUILT_FILE.test(name) && (await ifPresent(readFile(join(rendererPath(), name))));
  if (!bytes) return new Response(null, { status: 404 });
  const headers = {
    'content-type': lookup(name) ?? 'application/octet-stream',
    'content-security-policy': contentSecurityPolicy,
    'x-content-type-options': 'nosniff',
  };
  return new Response(bytes, { headers });
}

const remoteOrigins = new WeakMap<WebContents, string>();

function restrict(own: Session): void {
  own.setPermissionRequestHandler((_contents, permission, answer) => answer(permission === ALLOWED_PERMISSION));
  own.setPermissionCheckHandler((_contents, permission) => permission === ALLOWED_PERMISSION);
  // The spell checker would fetch its dictionaries from the internet.
  own.setSpellCheckerEnabled(false);
  own.setSpellCheckerLanguages([]);
}

/** Lets a remote engine's page move within its origin, and do no more than the console may. */
export function confine(contents: WebContents, origin: string): void {
  remoteOrigins.set(contents, origin);
  restrict(contents.session);
  contents.on('will-redirect', (event) => {
    if (URL.parse(event.url)?.origin !== origin) event.preventDefault();
  });
}

/** Must be called before the app is ready. Resolves when windows may be opened. */
export async function secureApp(): Promise<void> {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true, codeCache: true } },
  ]);
  app.on('web-contents-created', (_event, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.on('will-frame-navigate', (event) => {
      const remote = remoteOrigins.get(contents);
      const allowed = remote ? URL.parse(event.url)?.origin === remote : isConsolePage(event.url);
      if (!event.isMainFrame || !allowed) event.preventDefault();
    });
  });

  await app.whenReady();
  protocol.handle(SCHEME, serveConsole);
  restrict(session.defaultSession);
}
