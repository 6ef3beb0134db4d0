import { once } from 'node:events';
import { mkdir, writeFile } from 'node:fs/promises';
import http from 'node:http';
import https from 'node:https';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { generate } from 'selfsigned';
import { expect, onTestFinished, test, vi } from 'vitest';
import { temporaryFolder } from '../../store/testing/folders.testing.ts';
import { MAX_JSON_BYTES, MAX_UPLOAD_BYTES } from '../limits.ts';
import { openOffice, rpcClient } from '../office.testing.ts';

/** Unlike `fetch`, it sends any Host and any path as given. */
async function send(url, options, body = undefined) {
  const request = (url.startsWith('https') ? https : http).request(url, { agent: false, ...options });
  const [response] = await once(request.end(body), 'response');
  return { status: response.statusCode, headers: response.headers, text: await text(response) };
}

test('health needs no token', async () => {
  const { url } = await openOffice();
  for (const path of ['/health', '/api/v1/health']) expect((await fetch(url + path)).status).toBe(200);
  const { status, headers } = await fetch(`${url}/api/v1/flows`);
  expect([status, headers.get('www-authenticate')]).toEqual([401, 'Bearer']);
});

test("another site's name or page is refused, even with a session", async () => {
  const { url, cookieOf, signInLink } = await openOffice();
  const cookie = await cookieOf(undefined);
  const { port } = new URL(url);
  const answer = async (headers) => {
    const response = await send(`${url}/api/v1/session`, { headers: { cookie, ...headers } });
    return JSON.parse(response.text).code ?? response.status;
  };
  expect(await answer({ origin: url })).toBe(200);
  expect(await answer({ host: `localhost:${port}`, origin: `http://localhost:${port}` })).toBe(200);
  for (const host of [`other.example:${port}`, 'localhost.other.example'])
    expect(await answer({ host })).toBe('wrong-host');
  for (const origin of ['http://other.example', 'http://127.0.0.1:1', 'null']) {
    expect(await answer({ origin })).toBe('wrong-origin');
  }
  expect((await send(await signInLink(), { headers: { host: 'other.example' } })).status).toBe(403);
});

test('a body past its limit is refused, declared or not', async () => {
  const { url, secret, call } = await openOffice();
  const post = (path, headers, body) =>
    send(`${url}/api/v1${path}`, { method: 'POST', headers: { authorization: `Bearer ${secret}`, ...headers } }, body);
  const declared = await post('/flow-files', {
    'content-type': 'multipart/form-data; boundary=b',
    'content-length': 2 * MAX_UPLOAD_BYTES,
  });
  expect(declared).toMatchObject({ status: 413, text: expect.stringContaining('100 MB') });
  const tooLong = ' '.repeat(MAX_JSON_BYTES + 1);
  expect((await post('/commands', { 'transfer-encoding': 'chunked' }, tooLong)).status).toBe(413);
  expect(await call('POST', '/commands', tooLong)).toMatchObject({ status: 413, body: { code: 'too-large' } });
});

test('a request that stalls is dropped, and an answer with nothing to say yet is not', async () => {
  const { secret, host } = await openOffice();
  const impatient = await host.serveHttp({ port: 0, silenceMs: 200 });
  const headers = { authorization: `Bearer ${secret}` };
  const changes = await rpcClient(impatient.url, headers).changes.watch();
  await changes.next();
  const stalled = http.request(`${impatient.url}/api/v1/commands`, { method: 'POST', headers });
  stalled.write('{"id":');
  expect(await once(stalled, 'error')).toMatchObject([{ code: 'ECONNRESET' }]);
  await host.client().directory.edit({});
  expect((await changes.next()).value.topics).toContain('directory');
});

test('a form that is cut short or malformed is refused, and a whole one keeps its Chinese name', async () => {
  const { url, token } = await openOffice();
  const authorization = `Bearer ${await token('admin')}`;
  const post = (type, body) =>
    send(`${url}/api/v1/flow-files`, { method: 'POST', headers: { authorization, 'content-type': type } }, body);
  const type = 'multipart/form-data; boundary=b';
  const part = '--b\r\ncontent-disposition: form-data; name="file"; filename="发文.yaml"\r\n\r\nkey: 1';
  expect((await post(type, `${part}\r\n--b--\r\n`)).text).toContain('发文.yaml:1');
  for (const body of [part, '--b\r\ncontent', 'nonsense', '']) expect((await post(type, body)).status).toBe(400);
  expect((await post('multipart/form-data', part)).status).toBe(400);
});

test('JSON is read with a byte-order mark or the wrong type, and never in the wrong encoding', async () => {
  const { url, secret } = await openOffice();
  const headers = { authorization: `Bearer ${secret}`, 'content-type': 'application/x-www-form-urlencoded' };
  const post = (...title) => {
    const parts = ['\uFEFF{"id":"a","actor":"clerk","action":"start","flow":"memo","title":"', ...title, '"}'];
    return fetch(`${url}/api/v1/commands`, { method: 'POST', headers, body: new Blob(parts) });
  };
  expect((await (await post(Uint8Array.of(0xb7, 0xa2))).json()).message).toContain('UTF-8');
  expect((await post('发')).status).toBe(200);
});

test('the console is served under its policy, and nothing beside it is', async () => {
  const out = temporaryFolder();
  await mkdir(join(out, 'renderer'));
  await writeFile(join(out, 'renderer', 'index.html'), '<p>console</p>');
  await writeFile(join(out, 'beside.txt'), 'private');
  vi.stubEnv('LIUZHUAN_OUT', out);
  onTestFinished(() => void vi.unstubAllEnvs());
  const { url } = await openOffice();
  const page = await send(url, { headers: { range: 'bytes=9-2' } });
  expect(page).toMatchObject({ status: 200, text: '<p>console</p>' });
  expect(page.headers['content-security-policy']).toContain("script-src 'self'");
  for (const path of ['/../beside.txt', '/%2e%2e/beside.txt', '/..%2fbeside.txt', '/%00', '/%']) {
    expect((await send(url, { path })).status).toBe(404);
  }
});

test('it does not listen off loopback in clear', async () => {
  const { host } = await openOffice();
  await expect(host.serveHttp({ host: '0.0.0.0', port: 0 })).rejects.toThrow(/--tls-cert/);
  await expect(host.serveHttp({ port: 0, publicUrl: 'http://oa.example' })).rejects.toThrow(/https/);
});

test("behind a proxy it answers to the proxy's name, and its links point there", async () => {
  const { url, signInLink } = await openOffice({ publicUrl: 'https://oa.example' });
  const link = new URL(await signInLink());
  expect(link.origin).toBe('https://oa.example');
  const { headers } = await send(url + link.pathname + link.search, {
    headers: { host: link.host, origin: link.origin },
  });
  expect(headers['set-cookie'][0]).toContain('; Secure');
});

test("with a certificate it speaks TLS, and answers to the certificate's names", async () => {
  const altNames = [{ type: 2, value: 'oa.example' }];
  const pems = await generate([{ name: 'commonName', value: 'oa.example' }], {
    keyType: 'ec',
    algorithm: 'sha256',
    extensions: [{ name: 'subjectAltName', altNames }],
  });
  const { url, signInLink } = await openOffice({ tls: { cert: pems.cert, key: pems.private } });
  const as = (host) => ({ ca: pems.cert, servername: 'oa.example', headers: { host } });
  expect((await send(await signInLink(), as('oa.example'))).headers['set-cookie'][0]).toContain('; Secure');
  expect((await send(`${url}/health`, as('other.example'))).status).toBe(403);
});

test('a fault while signing in is in the log that its answer points to', async () => {
  const { host, signInLink } = await openOffice();
  const link = await signInLink();
  const faults = [];
  host.engine.events.on('fault', ({ message }) => faults.push(message));
  vi.spyOn(host.engine.entries, 'get').mockRejectedValueOnce(new Error('unreadable'));
  expect([(await fetch(link)).status, faults]).toEqual([500, ['unreadable']]);
});
