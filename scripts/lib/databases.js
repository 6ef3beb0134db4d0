import { globSync, realpathSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { cachedProgram, installProgram } from './cache.js';
import { condaCreate, findProgram, isRoot, isWindows } from './processes.js';
import { step } from './progress.js';
import { installSystemPackages } from './system.js';

function installFromCondaForge(name, spec, program) {
  const micromamba = findProgram('micromamba');
  if (!micromamba && !cachedProgram(name)) {
    throw new Error(`The tests need ${name}. Install it and put it on PATH, or install micromamba, which fetches it.`);
  }
  return installProgram(name, (folder) =>
    step(`Downloading ${name}`, async () =>
      join(await condaCreate(micromamba, folder, '-c', 'conda-forge', spec), program),
    ),
  );
}

const installedInitdb = () => globSync('/usr/lib/postgresql/*/bin/initdb').sort().at(-1) ?? findProgram('initdb');

/** The folder of PostgreSQL's programs. It will not run as root, and no other user can read root's cache. */
export async function installPostgres() {
  if (!installedInitdb() && isRoot) await installSystemPackages('PostgreSQL', ['postgresql']);
  const program = isWindows ? 'Library/bin/initdb.exe' : 'bin/initdb';
  return dirname(realpathSync(installedInitdb() ?? (await installFromCondaForge('PostgreSQL', 'postgresql', program))));
}

/** The environment in which Microsoft's T-SQL parser finds .NET. */
export async function installDotnet() {
  const program = isWindows ? 'dotnet/dotnet.exe' : 'lib/dotnet/dotnet';
  const onPath = !findProgram('micromamba') && findProgram('dotnet');
  const folder = dirname(
    realpathSync(onPath || (await installFromCondaForge('dotnet-8', 'dotnet-runtime=8', program))),
  );
  return {
    DOTNET_ROOT: folder,
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1',
    PATH: `${folder}${delimiter}${process.env.PATH}`,
  };
}
