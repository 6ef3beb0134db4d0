import { readInstances } from '../store/instances.ts';
import { insertQueueRows, waitingRow } from '../store/queue-rows.ts';
import type { FileEffect } from '../zones/plan.ts';
import { deleteWithdrawn, recallWithdrawn, withdraw } from '../zones/purging.ts';
import type { Context } from './context.ts';

const AT_ONCE = 100;

/** Takes away what an admin has chosen to purge. Call it within `asUpkeep`. */
export class Purger {
  readonly #context: Context;

  constructor(context: Context) {
    this.#context = context;
  }

  /** Orders ended instances' working files and snapshots removed, unless they have changed since that revision. */
  async clearFolders(chosen: readonly { instance: string; revision: number }[]): Promise<number> {
    const { writer, sequence, clock, adopt } = this.#context;
    let cleared = 0;
    for (let from = 0; from < chosen.length; from += AT_ONCE) {
      const revisions = new Map(
        chosen.slice(from, from + AT_ONCE).map(({ instance, revision }) => [instance, revision]),
      );
      const ordered = await writer.write(async (session) => {
        const instances = await readInstances(session, [...revisions.keys()]);
        const rows = instances
          .filter(({ id, revision }) => revisions.get(id) === revision)
          .map(({ id: instance, place }) => {
            const effect: FileEffect = { kind: 'files', instance, place, attachments: [], purge: true };
            return waitingRow(sequence.next(), effect.kind, instance, effect, clock.now());
          });
        await insertQueueRows(session, rows);
        return rows;
      }, adopt);
      cleared += ordered.length;
    }
    return cleared;
  }

  /**
   * The content is first put out of commands' reach, and only then is `stillUnnamed` asked, so that what a command
   * has named meanwhile comes back. After a crash in between, it comes back when the engine starts.
   */
  async dropContents(contents: readonly string[], before: number, stillUnnamed: () => Promise<string[]>) {
    const { workspace, writer } = this.#context;
    try {
      const withdrawn = new Set(await withdraw(workspace, contents, before));
      // A batch that found the content before it was withdrawn has committed once the writer is free.
      await writer.write(async () => {});
      const dropped = (await stillUnnamed()).filter((content) => withdrawn.has(content));
      for (const content of dropped) await deleteWithdrawn(workspace, content);
      return dropped;
    } finally {
      await recallWithdrawn(workspace);
    }
  }
}
