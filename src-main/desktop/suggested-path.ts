import { join } from 'node:path';
import { app } from 'electron';

/** Where a save dialog starts, for a name that a user typed. */
export const suggestedPath = (name: string): string =>
  join(app.getPath('documents'), name.replace(/[\\/:*?"<>|]/g, ' ').trim());
