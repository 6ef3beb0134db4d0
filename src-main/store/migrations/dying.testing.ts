// Run as a process: opens a workspace as a later version would, and is killed in the middle of that version's migration.
import { openWorkspace } from '../workspace.ts';
import { laterMigration } from './later.testing.ts';
import { MIGRATIONS } from './migrate.ts';

MIGRATIONS.push(laterMigration, () => process.kill(process.pid, 'SIGKILL'));
await openWorkspace(process.argv[2]);
