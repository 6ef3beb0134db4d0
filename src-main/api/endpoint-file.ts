import { readFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';

export interface Endpoint {
  url: string;
  secret: string;
  pid: number;
  host: string;
}

export const endpointFile = (dir: string): string => join(dir, 'engine.json');

/** Undefined unless the engine that wrote the file still runs: a killed one leaves its file behind. */
export async function runningEndpoint(dir: string): Promise<Endpoint | undefined> {
  try {
    const endpoint: Endpoint = JSON.parse(await readFile(endpointFile(dir), 'utf8'));
    process.kill(endpoint.pid, 0);
    return endpoint.host === hostname() ? endpoint : undefined;
  } catch {
    return undefined;
  }
}
