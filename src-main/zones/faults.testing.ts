import fs, { appendFileSync, existsSync } from 'node:fs';
import promises from 'node:fs/promises';
import { syncBuiltinESMExports } from 'node:module';
import { sep } from 'node:path';

// Puts every file operation below a folder through that folder's watcher.

const OF_A_PATH = 'mkdir writeFile chmod rename link copyFile rm rmdir open readFile readdir stat lstat'.split(' ');
const OF_A_HANDLE = ['writeFile', 'read', 'sync', 'datasync', 'close'];
const BLOCKING = ['statSync', 'readdirSync'];
const WRITING = new Set(['writeFile', 'chmod', 'rename', 'link', 'copyFile', 'rmdir']);

const [realPromises, realFs] = [{ ...promises }, { ...fs }];
const watchers = new Map();

function watcherOf(path) {
  for (const [root, watcher] of watchers) if (`${path}${sep}`.startsWith(`${root}${sep}`)) return watcher;
}

/** One at a time, so that the same story meets them in the same order, and none is under way when it is stopped. */
function pass(watcher, name, [path, second], run) {
  const turn = watcher.last.then(() => {
    const present = existsSync(path);
    const target = { writeFile: path, copyFile: second }[name];
    return watcher.around({
      name,
      run,
      changes: WRITING.has(name) || { mkdir: !present, open: !present, rm: present }[name] === true,
      tear: target && (() => appendFileSync(target, 'torn')),
    });
  });
  watcher.last = turn.catch(() => {});
  return turn;
}

function watched(watcher, handle, path) {
  for (const name of OF_A_HANDLE) {
    const real = handle[name].bind(handle);
    handle[name] = (...args) => pass(watcher, name, [path], () => real(...args));
  }
  return handle;
}

/** Gives what undoes it. */
export function interceptFiles() {
  for (const name of OF_A_PATH) {
    promises[name] = async (...args) => {
      const [watcher, run] = [watcherOf(args[0]), () => realPromises[name](...args)];
      if (!watcher) return run();
      if (name === 'link' && watcher.cannotLink) throw systemError('EXDEV', name);
      const result = await pass(watcher, name, args, run);
      return name === 'open' ? watched(watcher, result, args[0]) : result;
    };
  }
  for (const name of BLOCKING) {
    fs[name] = (...args) => {
      watcherOf(args[0])?.blocking?.(name);
      return realFs[name](...args);
    };
  }
  syncBuiltinESMExports();
  return () => {
    for (const name of OF_A_PATH) promises[name] = realPromises[name];
    for (const name of BLOCKING) fs[name] = realFs[name];
    syncBuiltinESMExports();
  };
}

/** Gives what ends the watch. */
export function watch(root, watcher, { cannotLink = false }) {
  watchers.set(root, { ...watcher, cannotLink, last: Promise.resolve() });
  return () => watchers.delete(root);
}

const systemError = (code, syscall) => Object.assign(new Error(`${code}: ${syscall}`), { code, syscall });

/** Fails the numbered operation, and notes its name. A write fails half done. */
export function failing(point) {
  let seen = 0;
  const watcher = {
    failed: undefined,
    blocking(name) {
      if (seen++ !== point) return;
      watcher.failed = name;
      throw systemError('EIO', name);
    },
    async around({ name, run, tear }) {
      if (seen++ !== point) return run();
      watcher.failed = name;
      tear?.();
      // A descriptor is gone even when closing it fails.
      if (name === 'close') await run();
      throw systemError(tear ? 'ENOSPC' : 'EIO', name);
    },
  };
  return watcher;
}

/** Held, so that the collector closes nothing that a stopped story has open. */
const stopped = [];

/**
 * Stops for good at the numbered instant: before or after an operation, or in the middle of a write. Instants between
 * which neither the files nor the database changed, as around a read or a flush, count as one, since a process that is
 * killed at either leaves the same behind.
 */
export function stopping(point, journal, onStop) {
  let [seen, changes, last] = [0, 0, ''];
  function instant(label, effect = () => {}) {
    const state = `${changes} ${realFs.statSync(journal, { throwIfNoEntry: false })?.size}`;
    if (state === last) return;
    last = state;
    if (seen++ !== point) return;
    effect();
    onStop(label);
    return new Promise((resume) => stopped.push(resume));
  }
  return {
    async around({ name, run, tear, changes: changing }) {
      await instant(`before ${name}`);
      if (tear) {
        changes++;
        await instant(`during ${name}`, tear);
      }
      const result = await run();
      if (changing) changes++;
      await instant(`after ${name}`);
      return result;
    },
  };
}
