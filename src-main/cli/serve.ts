import { readFile } from 'node:fs/promises';
import { type Command, InvalidArgumentError } from 'commander';
import { print, UsageError } from './output.ts';
import { workspaceOf } from './workspace.ts';

interface Options {
  host: string;
  port: number;
  tlsCert?: string;
  tlsKey?: string;
  publicUrl?: string;
}

function parsePort(text: string): number {
  if (!/^\d{1,5}$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('A port is from 0 to 65535.');
  return Number(text);
}

async function readTls({ tlsCert, tlsKey }: Options) {
  if (tlsCert === undefined && tlsKey === undefined) return undefined;
  if (tlsCert === undefined || tlsKey === undefined) throw new UsageError('Give both --tls-cert and --tls-key.');
  const tls = { cert: await readFile(tlsCert, 'utf8'), key: await readFile(tlsKey, 'utf8') };
  const { createSecureContext } = await import('node:tls');
  try {
    createSecureContext(tls);
  } catch (error) {
    throw new UsageError(`${tlsCert} and ${tlsKey} are not a PEM certificate and its key: ${(error as Error).message}`);
  }
  return tls;
}

async function serve(options: Options, command: Command) {
  // Ctrl-C can arrive several times, through npm, so the handlers stay until the engine has stopped.
  const stopped = new Promise((stop) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, stop);
  });
  const tls = await readTls(options);
  const { openHost } = await import('../api/host.ts');
  const host = await openHost(workspaceOf(command));
  try {
    const { url, signInLink } = await host.serveHttp({ ...options, tls }).catch((error) => {
      if (error.code !== 'EADDRINUSE') throw error;
      throw new UsageError(`Port ${options.port} is in use. Choose another with --port, or 0 for any free one.`);
    });
    const link = await signInLink();
    print(command, { url, signInLink: link }, [
      `Serving ${host.workspace.name} at ${url}`,
      'Sign in with this one-time link ("liuzhuan link" prints another):',
      link,
    ]);
    await stopped;
  } finally {
    await host.close();
  }
}

export function addServe(program: Command): void {
  program
    .command('serve')
    .description('run the engine, the HTTP API and the console, with no window')
    .option('--host <host>', 'the address to listen on; off loopback it needs TLS or a proxy', '127.0.0.1')
    .option('--port <port>', 'the port; 0 takes a free one', parsePort, 8420)
    .option('--tls-cert <file>', 'a PEM certificate chain')
    .option('--tls-key <file>', 'its PEM private key')
    .option('--public-url <url>', 'the https address of a proxy in front of this server')
    .action(serve);
}
