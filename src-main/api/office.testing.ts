import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createORPCClient } from '@orpc/client';
import { RPCLink } from '@orpc/client/fetch';
import { onTestFinished } from 'vitest';
import { readPeople } from '../interchange/people/index.ts';
import { temporaryFolder } from '../store/testing/folders.testing.ts';
import { createWorkspace } from './create.ts';
import { openHost } from './host.ts';
import type { Client } from './router.ts';

export const scenarioPath = (...path) => join(import.meta.dirname, '../../scenarios', ...path);

export const MEMO = `format: liuzhuan.flow/1
key: memo
name: 签报
fields:
  - { key: body, type: text }
  - { key: price, type: money }
statuses:
  - { key: draft, kind: start }
  - { key: review, name: 审核, handlers: { role: head }, hide: [price], deadline: { after: { hours: 2 } } }
  - { key: done, kind: end }
disposals:
  - { key: submit, from: draft, to: review, limits: [department] }
  - { key: approve, from: review, to: done }
`;

export const rpcClient = (url, headers): Client => createORPCClient(new RPCLink({ url: `${url}/rpc`, headers }));

export const cookieIn = (response) => response.headers.getSetCookie()[0]?.split(';')[0];
export const cookieFrom = async (link) => cookieIn(await fetch(link, { redirect: 'manual' }));

export const NEWCOMER = {
  id: '007',
  name: '新人',
  posts: [{ roles: [] }],
  groups: [],
  clearance: 0,
  active: true,
  order: 1,
};

/** Gives its folder. */
export async function madeWorkspace(details = {}) {
  const dir = temporaryFolder();
  await createWorkspace(dir, { sample: false, ...details });
  return dir;
}

/** A workspace that is open and served on loopback until the test ends. */
export async function serve(dir, { clock = undefined, ...http } = {}) {
  const host = await openHost(dir, { clock });
  onTestFinished(() => host.close());
  const { url, signInLink } = await host.serveHttp({ port: 0, ...http });
  const window = host.client();
  const token = async (role, name = role) => (await window.tokens.create({ role, name })).token;

  /** Calls /api/v1 as a script would. */
  const rest =
    (secret) =>
    async (method, path, body = undefined, headers = {}) => {
      const response = await fetch(`${url}/api/v1${path}`, {
        method,
        headers: { authorization: `Bearer ${secret}`, 'content-type': 'application/json', ...headers },
        body: typeof body === 'string' ? body : JSON.stringify(body),
      });
      const text = await response.text();
      return { status: response.status, body: text ? JSON.parse(text) : undefined };
    };
  const cookieOf = async (person) => cookieFrom(url + (await window.session.issueLink({ person })).path);
  const signIn = async (person = undefined) => rpcClient(url, { cookie: await cookieOf(person) });
  return { dir, host, url, signInLink, window, token, rest, cookieOf, signIn };
}

export async function serveTwice(postgres) {
  const dir = await madeWorkspace({ owner: '王芳', database: await postgres.place() });
  return [await serve(dir), await serve(dir)];
}

/** The scenarios' people and a few flows, in a real workspace whose owner is `root`. */
export async function openOffice(options = {}) {
  const office = await serve(await madeWorkspace({ name: '某省分公司' }), options);
  const { window, host } = office;
  const staff = await readPeople(await readFile(scenarioPath('people.csv')), 'people.csv');
  await host.engine.catalog.changeDirectory(() => staff, {}, 'people.csv');
  await window.session.choosePerson({ person: 'root' });
  const flows = ['outgoing', 'incoming', 'consult', 'opinion'].map(async (name) => ({
    name,
    text: await readFile(scenarioPath('flows', `${name}.flow.yaml`), 'utf8'),
  }));
  await host.engine.catalog.publish([{ name: 'memo', text: MEMO }, ...(await Promise.all(flows))], { actor: 'root' });

  const secret = await office.token('service');
  const service = host.client(secret);
  const act = (actor, action, rest) => service.commands.submit({ id: randomUUID(), actor, action, ...rest });
  /** A memo from the clerk, now with the head of finance. */
  const memo = async (rest = {}) =>
    (await act('clerk', 'start', { flow: 'memo', title: '签报', disposal: 'submit', ...rest })).instance;
  const changePerson = (id, change) =>
    window.directory.savePerson({ person: { ...host.engine.catalog.directory.person(id), ...change } });
  return { ...office, secret, service, call: office.rest(secret), act, memo, changePerson };
}

export const failureOf = (promise) =>
  promise.then(
    () => undefined,
    ({ code }) => code,
  );
