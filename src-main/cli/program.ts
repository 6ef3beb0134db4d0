import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { addBackup } from './backup.ts';
import { addCheck } from './check.ts';
import { addConvert } from './convert.ts';
import { addCover } from './cover.ts';
import { addDatabase } from './database.ts';
import { addExtension } from './extension.ts';
import { addInit } from './init.ts';
import { addLink } from './link.ts';
import { addOsworkflow } from './osworkflow.ts';
import { addPack } from './pack.ts';
import { addPeople } from './people.ts';
import { addPublish } from './publish.ts';
import { addReconcile } from './reconcile.ts';
import { addServe } from './serve.ts';
import { addTest } from './test.ts';
import { addToken } from './token.ts';
import { addVerify } from './verify.ts';

// A subcommand's file imports the engine only once it runs, which keeps --help and usage errors quick.
export const program = new Command('liuzhuan')
  .description('Documents and approvals that move through an organisation.\nWithout a command, opens the console.')
  .version(manifest.version)
  .option('--workspace <dir>', 'the workspace to use (default: $LIUZHUAN_WORKSPACE, or else the current folder)')
  .option('--json', 'print the result as JSON')
  .configureHelp({ showGlobalOptions: true })
  .showHelpAfterError('Run with --help for usage.')
  .addHelpText('after', '\nExit status: 0 fine, 1 findings or failures, 2 unusable input or usage.')
  .exitOverride();

for (const add of [
  addInit,
  addPublish,
  addPack,
  addPeople,
  addToken,
  addServe,
  addLink,
  addCheck,
  addTest,
  addCover,
  addConvert,
  addOsworkflow,
  addVerify,
  addReconcile,
  addDatabase,
  addBackup,
  addExtension,
])
  add(program);
