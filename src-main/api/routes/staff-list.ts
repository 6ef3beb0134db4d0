import { dequal } from 'dequal';
import { z } from 'zod';
import { checkDirectory } from '../../core/directory/check.ts';
import type { DirectoryData } from '../../core/directory/schema.ts';
import { InputError } from '../../core/input/error.ts';
import { shutOutLeavers } from '../access/accounts.ts';
import { byOf } from '../access/caller.ts';
import { admin } from '../access/rules.ts';
import { elsewhere } from '../elsewhere.ts';
import { fileInput, flag, sheetShape } from '../inputs.ts';
import { impactOf } from '../operations/impact.ts';
import { download } from '../transfers.ts';

function differences(before: DirectoryData, after: DirectoryData) {
  const former = new Map(before.people.map((person) => [person.id, person]));
  const plain = (value: unknown) => JSON.parse(JSON.stringify(value));
  const groups = Object.groupBy(after.people, (person) => {
    const was = former.get(person.id);
    if (!was) return 'added';
    if (was.active && !person.active) return 'deactivated';
    return dequal(plain({ ...was, order: 0 }), plain({ ...person, order: 0 })) ? 'same' : 'changed';
  });
  const names = (group: keyof typeof groups) => groups[group]?.map(({ name }) => name) ?? [];
  const sizes = { people: after.people.length, units: after.units.length };
  return { ...sizes, added: names('added'), changed: names('changed'), deactivated: names('deactivated') };
}

export const staffList = {
  export: admin
    .route({ method: 'GET', path: '/directory/export', summary: 'The staff list as an xlsx or CSV file' })
    .input(z.strictObject(sheetShape))
    .output(z.file())
    .handler(async ({ input: { format, language }, context: { services, caller } }) => {
      const { peopleRows } = await import('../../interchange/people/export.ts');
      const { engine } = services;
      const name = language === 'zh' ? '人员名册' : 'staff-list';
      const bytes = await elsewhere(services, 'writeSheet', [
        format,
        name,
        peopleRows(engine.catalog.directory, language),
      ]);
      await engine.audit({ by: byOf(caller), action: 'directory.export' });
      return download(new Blob([bytes]), `${name}.${format}`);
    }),

  import: admin
    .route({ method: 'POST', path: '/directory/imports', summary: 'Add and update people from a CSV or xlsx file' })
    .input(
      fileInput.extend({
        dryRun: flag.optional(),
        deactivateUnlisted: flag.optional(),
        withImpact: flag.optional().describe('In a dry run: also what it would strand, which takes longer'),
      }),
    )
    .handler(async ({ input: { file, dryRun, deactivateUnlisted, withImpact }, context: { services, caller } }) => {
      const { catalog } = services.engine;
      const bytes = await file.bytes();
      for (;;) {
        const before = catalog.directory.data;
        const after = await elsewhere(services, 'readPeople', [bytes, file.name, before, { deactivateUnlisted }]);
        const problems = checkDirectory(after).map((problem) => ({ file: file.name, ...problem }));
        if (problems.length > 0) throw new InputError(problems);
        if (dryRun)
          return {
            ...differences(before, after),
            impact: withImpact ? await impactOf(services, caller, after) : undefined,
          };
        // The file is read outside the writer's turn, and so again if the directory was edited meanwhile.
        const keepIfEdited = (current: DirectoryData) => (current === before ? after : current);
        const { data } = await catalog.changeDirectory(keepIfEdited, byOf(caller), file.name);
        await shutOutLeavers(services);
        if (data === after) return { ...differences(before, after), impact: undefined };
      }
    }),
};
