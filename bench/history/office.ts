import { readFile } from 'node:fs/promises';
import type { DirectoryData, Person } from '../../src-main/core/directory/schema.ts';
import type { Engine } from '../../src-main/engine/engine.ts';
import { PEOPLE } from '../workload.ts';

const FLOWS = ['approval-5', 'purchase', 'outgoing', 'committee', 'consult', 'opinion'];
const DEPARTMENTS = 40;
/** The window acts as this person. */
export const ADMIN = 'u0';
/** Three in ten of all choices of a person fall on one of these. */
export const BUSY = ['u0', 'u1', 'u2'] as const;

function personOf(id: string, order: number, roles: string[], groups: string[] = []): Person {
  const posts = [{ unit: `d${order % DEPARTMENTS}`, roles }];
  return { id, name: `职员${order}`, posts, groups, manager: colleagueOf(order), clearance: 4, active: true, order };
}

export const colleagueOf = (order: number): string => `u${(order + DEPARTMENTS) % PEOPLE}`;

const heads = Array.from({ length: PEOPLE }, (_, order) =>
  personOf(`u${order}`, order, ['head'], order === 0 || order === 500 ? ['budget'] : []),
);
const others = Object.entries({
  finHead: [],
  lawyer: [],
  lawHead: [],
  netHead: [],
  chief: ['leader'],
  clerk: ['secretary'],
}).map(([id, roles], index) => personOf(id, PEOPLE + index, roles));

const DIRECTORY: DirectoryData = {
  units: Array.from({ length: DEPARTMENTS }, (_, order) => {
    return { id: `d${order}`, kind: 'department', name: `第${order + 1}部`, order };
  }),
  people: [...heads.map((head) => (head.order < DEPARTMENTS ? { ...head, manager: 'chief' } : head)), ...others].map(
    (person) => (person.id === 'chief' ? { ...person, manager: undefined } : person),
  ),
  proxies: [],
};

export const flowText = (key: string): Promise<string> =>
  readFile(new URL(`../../scenarios/flows/${key}.flow.yaml`, import.meta.url), 'utf8');

export async function setUpOffice({ catalog }: Engine): Promise<void> {
  await catalog.changeDirectory(() => DIRECTORY, {});
  await catalog.changeSettings((settings) => ({ ...settings, owner: ADMIN, admins: [ADMIN] }), {});
  const texts = FLOWS.map(async (key) => ({ name: `${key}.flow.yaml`, text: await flowText(key) }));
  await catalog.publish(await Promise.all(texts), {});
}
