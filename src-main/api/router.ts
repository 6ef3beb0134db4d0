import type { RouterClient } from '@orpc/server';
import { calendar } from './routes/calendar.ts';
import { captures } from './routes/captures.ts';
import { changes } from './routes/changes.ts';
import { commands } from './routes/commands.ts';
import { directory } from './routes/directory.ts';
import { drafts } from './routes/drafts.ts';
import { drill } from './routes/drill.ts';
import { engines } from './routes/engines.ts';
import { extensions } from './routes/extensions.ts';
import { files } from './routes/files.ts';
import { flows } from './routes/flows.ts';
import { imports } from './routes/imports.ts';
import { instances } from './routes/instances.ts';
import { lists } from './routes/lists.ts';
import { metrics } from './routes/metrics.ts';
import { notices } from './routes/notices.ts';
import { numbers } from './routes/numbers.ts';
import { operations } from './routes/operations.ts';
import { packs } from './routes/packs.ts';
import { queues } from './routes/queues.ts';
import { reconcile } from './routes/reconcile.ts';
import { repairs } from './routes/repairs.ts';
import { sandbox } from './routes/sandbox.ts';
import { scenarios } from './routes/scenarios.ts';
import { session } from './routes/session.ts';
import { templates } from './routes/templates.ts';
import { tokens } from './routes/tokens.ts';
import { upkeep } from './routes/upkeep.ts';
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
  scenarios,
  sandbox,
  packs,
  captures,
  directory,
  imports,
  calendar,
  numbers,
  engines,
  extensions,
  queues,
  drill,
  notices,
  metrics,
  operations,
  repairs,
  reconcile,
  zones,
  templates,
  upkeep,
  changes,
  session,
  tokens,
  workspace,
};
export type Router = typeof router;
export type Client = RouterClient<Router>;
