import type { Database } from 'better-sqlite3';

/** Runs each piece of work in one transaction with whatever else is waiting, and answers after the commit. */
export function groupCommit(database: Database): <T>(work: () => T) => Promise<T> {
  let waiting: (() => () => void)[] = [];
  const commit = database.transaction((jobs: typeof waiting) => jobs.map((job) => job()));
  const flush = () => {
    const jobs = waiting;
    waiting = [];
    for (const answer of commit(jobs)) answer();
  };
  return (work) =>
    new Promise((resolve) => {
      const job = () => {
        const result = work();
        return () => resolve(result);
      };
      if (waiting.push(job) === 1) setImmediate(flush);
    });
}
