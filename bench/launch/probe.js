// Electron's entry in both contenders: starts the real one, and prints when the page has painted what is looked for.
import { pathToFileURL } from 'node:url';
import { app, BrowserWindow } from 'electron';

const { LAUNCH_ENTRY, LAUNCH_SELECTOR } = process.env;
/** Chromium and the engine write their code caches once they are idle, as they would be in real use. */
const LINGER_MS = 1000;

function painted(selector) {
  return new Promise((resolve) => {
    const look = () => {
      if (document.querySelector(selector)) setTimeout(() => resolve(Date.now()));
      else requestAnimationFrame(look);
    };
    requestAnimationFrame(look);
  });
}

app.once('web-contents-created', (_event, page) => {
  page.once('dom-ready', async () => {
    console.log(await page.mainFrame.executeJavaScript(`(${painted})(${JSON.stringify(LAUNCH_SELECTOR)})`));
    setTimeout(() => BrowserWindow.fromWebContents(page).destroy(), LINGER_MS);
  });
});
await import(pathToFileURL(LAUNCH_ENTRY).href);
