import { hash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect } from 'vitest';
import { verifyWorkspace } from '../engine/verify/verify.ts';
import { fuzz } from './fuzz.testing.ts';

const KEPT = ['T_Record', 'T_Flow', 'T_Entry', 'T_Instance', 'T_Audit'];

export const fileOf = ({ name, bytes }) => new File([bytes], basename(name));

/** As `fuzz`, on an open workspace. A refusal must have changed nothing, and the workspace must verify at the end. */
export async function fuzzOffice({ host, dir }, inputs, runs, read) {
  const { engine } = host;
  const state = async () => {
    const tables = await Promise.all(KEPT.map((table) => engine.db.selectFrom(table).selectAll().execute()));
    return hash('sha1', JSON.stringify([tables, readdirSync(join(dir, 'Mode'))]));
  };
  await fuzz(inputs, runs, async (input) => {
    await engine.idle();
    const before = await state();
    await read(input).catch(async (error) => {
      if (error.status < 500) expect(await state(), 'it was refused, but changed the workspace').toBe(before);
      throw error;
    });
  });
  await engine.idle();
  expect((await verifyWorkspace(dir)).problems).toEqual([]);
}
