import type { RouterClient } from '@orpc/server';
import { calendar } from './routes/calendar.ts';
import { changes } from './routes/changes.ts';
import { commands } from './routes/commands.ts';
import { directory } from './routes/directory.ts';
import { drafts } from './routes/drafts.ts';
import { extensions } from './routes/extensions.ts';
import { files } from './routes/files.ts';
import { flows } from './routes/flows.ts';
import { instances } from './routes/instances.ts';
import { lists } from './routes/lists.ts';
import { numbers } from './routes/numbers.ts';
import { queues } from './routes/queues.ts';
import { session } from './routes/session.ts';
import { tokens } from './routes/tokens.ts';
import { workspace } from './routes/workspace.ts';
import { zones } from './routes/zones.ts';

/** The one API: for the window, browsers, the command line and other systems. */
export const router = {
  commands,
  instances,
  lists,
  files,
  flows,
  drafts,
  directory,
  calendar,
  numbers,
  extensions,
  queues,
  zones,
  changes,
  session,
  tokens,
  workspace,
};
export type Router = typeof router;
export type Client = RouterClient<Router>;
