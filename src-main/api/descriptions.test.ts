import { glob, readFile } from 'node:fs/promises';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { describe } from './descriptions.ts';
import { openOffice, scenarioPath } from './office.testing.ts';
import { router } from './router.ts';

const compile = (schema) => new Ajv2020({ strict: false, validateFormats: false }).compile(schema);

test.each(['flow', 'scenarios'])(
  'the %s schema in docs is current (vitest -u writes it), and fits real files',
  async (kind) => {
    const schema = await describe(`schemas/${kind}.schema.json`);
    await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot(`../../docs/schemas/${kind}.schema.json`);
    const fits = compile(schema);
    const files = await Array.fromAsync(glob(scenarioPath(`**/*.${kind}.yaml`)));
    expect(files.length).toBeGreaterThan(2);
    for (const file of files) {
      const value = parse(await readFile(file, 'utf8'), { merge: true });
      expect([file, fits(value) || fits.errors]).toEqual([file, true]);
      expect(fits({ ...value, unknown: 1 })).toBe(false);
    }
  },
);

test('the OpenAPI document has every route, and its answers fit it', async () => {
  const { url, call } = await openOffice();
  const document = await (await fetch(`${url}/api/v1/openapi.json`)).json();
  const described = Object.values(document.paths).flatMap((path) =>
    Object.values(path).flatMap((one) => one.operationId ?? []),
  );
  const routes = Object.entries(router).flatMap(([group, own]) => Object.keys(own).map((name) => `${group}.${name}`));
  expect(described.sort()).toEqual(routes.sort());
  expect(document.paths['/tokens'].post['x-access']).toBe('admin');

  const applied = await call('POST', '/commands', {
    id: 'a',
    actor: 'clerk',
    action: 'start',
    flow: 'memo',
    title: 't',
  });
  for (const [path, method, { body }] of [
    ['/commands', 'post', applied],
    ['/instances/{id}', 'get', await call('GET', `/instances/${applied.body.instance}`)],
    ['/people/{person}/todo', 'get', await call('GET', '/people/clerk/todo')],
  ]) {
    const { schema } = document.paths[path][method].responses[200].content['application/json'];
    const fits = compile({ ...schema, components: document.components });
    expect([path, fits(body), fits({})]).toEqual([path, true, false]);
  }
});
