import type { Command } from 'commander';
import { print, UsageError } from './output.ts';
import { withWorkspace } from './workspace.ts';

async function link(options: { person?: string }, command: Command) {
  const { url, expiresAt } = await withWorkspace(command, (client) => client.session.issueLink(options));
  if (url === null) throw new UsageError('Nothing serves this workspace to browsers. Run "liuzhuan serve" first.');
  print(command, { url, expiresAt }, [url]);
}

export function addLink(program: Command): void {
  program
    .command('link')
    .description('print a one-time sign-in link for the running server')
    .option('--person <id>', "sign in as this person (default: the workspace's owner)")
    .action(link);
}
