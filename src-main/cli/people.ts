import { type Command, Option } from 'commander';
import { counted, print, table } from './output.ts';
import { sheetFormatOf } from './sheets.ts';
import { withWorkspace } from './workspace.ts';

const COLUMNS = [
  'id',
  'name',
  'company',
  'department',
  'room',
  'roles',
  'groups',
  'manager',
  'clearance',
  'active',
] as const;

async function importPeople(
  path: string,
  options: { dryRun?: boolean; deactivateUnlisted?: boolean },
  command: Command,
) {
  const { dryRun } = options;
  const { readUserFile } = await import('../interchange/files.ts');
  const file = new File([await readUserFile(path)], path);
  const result = await withWorkspace(command, (client) =>
    client.directory.import({ file, ...options, withImpact: dryRun }),
  );
  const { added, changed, deactivated, people, units, impact } = result;
  const stranded = impact?.stranded.items ?? [];
  print(command, result, [
    `${added.length} added, ${changed.length} changed, ${deactivated.length} deactivated${dryRun ? ' (dry run)' : ''}`,
    `The directory ${dryRun ? 'would have' : 'has'} ${counted(people, 'person', 'people')} in ${counted(units, 'unit')}`,
    ...(impact?.stranded.total ? [`It would strand ${counted(impact.stranded.total, 'document')}:`] : []),
    ...table(stranded.map(({ instance, title, causes }) => [instance, title, causes[0]?.words.en])),
    ...(impact?.flows ?? []).map(({ flow, message }) => `${flow}: ${message.en}`),
    ...(impact?.unproved ?? []).map((name) => `${name}: the search was not exhaustive, which proves nothing`),
  ]);
}

async function exportPeople(path: string, { language }: { language: 'en' | 'zh' }, command: Command) {
  const format = sheetFormatOf(path);
  const file = await withWorkspace(command, (client) => client.directory.export({ format, language }));
  const { writeUserFile } = await import('../interchange/files.ts');
  await writeUserFile(path, await file.bytes());
  print(command, { file: path }, [`Wrote ${path}`]);
}

async function listPeople(_options: object, command: Command) {
  const { Directory } = await import('../core/directory/directory.ts');
  const { unitCode } = await import('../core/directory/schema.ts');
  const directory = new Directory(await withWorkspace(command, (client) => client.directory.get()));
  const people = directory.people.map(({ id, name, posts, ...rest }) => {
    const [main] = posts;
    const { company, department, room } = directory.placeOf(main);
    return {
      id,
      name,
      companyId: company && unitCode(company),
      company: company?.name,
      departmentId: department && unitCode(department),
      department: department?.name,
      roomId: room && unitCode(room),
      room: room?.name,
      post: main?.title,
      roles: [...new Set(posts.flatMap(({ roles }) => roles))],
      ...rest,
      posts,
    };
  });
  const rows = people.map((person) => COLUMNS.map((column) => [person[column]].flat().join(';')));
  print(command, people, table([COLUMNS, ...rows]));
}

export function addPeople(program: Command): void {
  const people = program.command('people').description('load and list the directory');
  people
    .command('import')
    .description('add and update people from a staff list')
    .argument('<file>', 'a CSV or xlsx file')
    .option('--dry-run', 'only say what would change')
    .option('--deactivate-unlisted', 'deactivate everyone whom the file does not list')
    .action(importPeople);
  people
    .command('export')
    .description('write the directory as a staff list')
    .argument('<file>', 'a .csv or .xlsx file')
    .addOption(new Option('--language <language>', 'of the headers').choices(['en', 'zh']).default('en'))
    .action(exportPeople);
  people.command('list').description('list people in directory order').action(listPeople);
}
