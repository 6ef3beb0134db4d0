import { BrowserWindow, session } from 'electron';
import { hostOf, isLoopback } from '../store/loopback.ts';
import { confine } from './security.ts';
import { iconPath } from './workspace-window.ts';

const PATIENCE_MS = 5_000;

const BAD_ADDRESS: Desktop.Failure = {
  code: 'bad-address',
  message: {
    en: "An engine's address starts with https://, or with http:// on this computer.",
    zh: '引擎地址应以 https:// 开头；本机引擎可用 http://。',
  },
};

const noEngine = (origin: string, cause: string): Desktop.Failure => ({
  code: 'unreachable',
  message: { en: `No engine answers at ${origin} (${cause}).`, zh: `${origin} 上没有引擎应答（${cause}）。` },
});

/** Shows another engine's console as a browser would: with no bridge to this computer. `address` may be a sign-in link. */
export async function openRemoteWindow(address: string): Promise<{ origin: string } | Desktop.Failure> {
  const url = URL.parse(address.trim());
  const safe = url?.protocol === 'https:' || (url?.protocol === 'http:' && isLoopback(hostOf(url)));
  if (!url || !safe || url.username) return BAD_ADDRESS;
  const { origin } = url;
  const own = remoteSession(origin);
  const cause = await own.fetch(`${origin}/api/v1/health`, { signal: AbortSignal.timeout(PATIENCE_MS) }).then(
    ({ ok, status }) => (ok ? undefined : `HTTP ${status}`),
    (error: Error) => error.message,
  );
  if (cause) return noEngine(origin, cause);
  const window = new BrowserWindow({
    ...{ width: 1280, height: 800, minWidth: 960, minHeight: 600, title: origin, icon: iconPath() },
    webPreferences: { session: own, sandbox: true, spellcheck: false },
  });
  confine(window.webContents, origin);
  // The error would repeat the link, with its secret.
  window.loadURL(url.href).catch(() => {});
  return { origin };
}

/** Cookies ignore ports, so each engine has a session of its own. */
export const remoteSession = (origin: string) => session.fromPartition(`persist:${encodeURIComponent(origin)}`);
