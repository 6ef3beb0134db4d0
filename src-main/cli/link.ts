import type { Command } from 'commander';
import { print, UsageError } from './output.ts';
import { withWorkspace } from './workspace.ts';

async function link({ person, password }: { person?: string; password?: boolean }, command: Command) {
  if (password && person === undefined) throw new UsageError('Say whose password it is, with --person.');
  const issued = await withWorkspace(command, ({ session }) =>
    password && person ? session.issuePasswordLink({ person }) : session.issueLink({ person }),
  );
  if (issued.url === null)
    throw new UsageError('Nothing serves this workspace to browsers. Run "liuzhuan serve" first.');
  const { url, expiresAt } = issued;
  print(command, { url, expiresAt }, [url]);
}

export function addLink(program: Command): void {
  program
    .command('link')
    .description('print a one-time sign-in link for the running server')
    .option('--person <id>', "sign in as this person (default: the workspace's owner)")
    .option('--password', 'a link by which that person sets their password')
    .action(link);
}
