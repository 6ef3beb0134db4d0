import { type Command, Option } from 'commander';
import { ROLES, type Role } from '../api/access/roles.ts';
import { print, table } from './output.ts';
import { withWorkspace } from './workspace.ts';

async function create(options: { role: Role; name?: string }, command: Command) {
  const created = await withWorkspace(command, (client) => client.tokens.create(options));
  print(command, created, [created.token]);
}

async function list(_options: object, command: Command) {
  const tokens = await withWorkspace(command, (client) => client.tokens.list());
  const rows = tokens.map(({ id, name, role, createdAt }) => [id, name, role, new Date(createdAt).toISOString()]);
  print(command, tokens, table([['id', 'name', 'role', 'created'], ...rows]));
}

async function revoke(id: string, _options: object, command: Command) {
  await withWorkspace(command, (client) => client.tokens.revoke({ id }));
  print(command, { revoked: id }, [`Revoked ${id}`]);
}

export function addToken(program: Command): void {
  const token = program.command('token').description('make, list and revoke tokens for the HTTP API');
  token
    .command('create')
    .description('print a new token, which cannot be shown again')
    .addOption(new Option('--role <role>', 'what it may do').choices(ROLES).makeOptionMandatory())
    .option('--name <system>', 'the calling system; tokens of one name share their command ids')
    .action(create);
  token.command('list').description('list the tokens in force').action(list);
  token.command('revoke').description('end a token at once').argument('<id>', 'from "token list"').action(revoke);
}
