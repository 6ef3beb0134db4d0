import { hash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { fstat, globSync, rmSync, statSync } from 'node:fs';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { contentPath } from '../../zones/layout.ts';
import { BrokenOff } from '../../zones/uploads.ts';
import { failureOf, openOffice, rpcClient } from '../office.testing.ts';

async function withFile(office, name, bytes, rest = {}) {
  const { content } = await office.service.files.upload({ file: new File([bytes], name) });
  const instance = await office.memo({ attachments: [{ name, content }], ...rest });
  await office.host.engine.idle();
  return { instance, content };
}

test('a page that a user uploads comes back as an attachment under its real name', async () => {
  const { url, secret, memo } = await openOffice();
  const headers = { authorization: `Bearer ${secret}` };
  const bytes = '<script>alert(1)</script>';
  const body = new FormData();
  body.set('file', new File([bytes], 'x.html', { type: 'text/html' }));
  const uploaded = await (await fetch(`${url}/api/v1/files`, { method: 'POST', headers, body })).json();
  expect(uploaded).toEqual({ content: hash('sha256', bytes), size: bytes.length });

  const name = '通知 (终稿); 100%.html';
  const instance = await memo({ attachments: [{ name, content: uploaded.content }] });
  const response = await fetch(`${url}/api/v1/instances/${instance}/files/${uploaded.content}`, { headers });
  expect(await response.text()).toBe(bytes);
  expect(response.headers.get('content-type')).toBe('application/octet-stream');
  expect(response.headers.get('x-content-type-options')).toBe('nosniff');
  const [, encoded] = /^attachment;.*filename\*=utf-8''(.*)$/.exec(response.headers.get('content-disposition'));
  expect(decodeURIComponent(encoded)).toBe(name);
});

test('a form with two files is refused, and neither is kept', async () => {
  const { url, secret, host } = await openOffice();
  const body = new FormData();
  for (const name of ['甲', '乙']) body.append('file', new File([name], `${name}.txt`));
  const response = await fetch(`${url}/api/v1/files`, {
    method: 'POST',
    headers: { authorization: `Bearer ${secret}` },
    body,
  });
  expect([response.status, (await response.json()).message]).toEqual([400, 'Send one file in each request.']);
  expect(host.engine.contents.size(hash('sha256', '甲'))).toBeUndefined();
});

test('content is given only through a document that the caller may see and that names it', async () => {
  const office = await openOffice();
  const file = await withFile(office, '预算.txt', 'secret');
  const own = await office.act('lawyer', 'start', { flow: 'memo', title: 'mine' });
  const { files } = await office.signIn('lawyer');
  expect(await failureOf(files.download(file))).toBe('not-found');
  expect(await failureOf(files.download({ ...file, instance: own.instance }))).toBe('not-found');
  const downloaded = await (await office.signIn('finHead')).files.download(file);
  expect([downloaded.name, await downloaded.text()]).toEqual(['预算.txt', 'secret']);
});

test("a file over the workspace's limit is refused", async () => {
  const { host, service } = await openOffice();
  await host.engine.catalog.changeSettings((settings) => ({ ...settings, maxFileBytes: 10 }), {});
  expect(await failureOf(service.files.upload({ file: new File(['x'.repeat(11)], 'x') }))).toBe('too-large');
  expect((await service.files.upload({ file: new File([], 'empty') })).size).toBe(0);
});

async function instanceFolder({ zones }) {
  const names = [];
  for (let level = 0; level < 4; level++) {
    names.push((await zones.list({ zone: 'working', path: names.join('/') })).entries[0].name);
  }
  return names.join('/');
}

test('an admin browses the zones, within their clearance and never outside them', async () => {
  const office = await openOffice();
  const { window } = office;
  const file = await withFile(office, '方案.txt', 'plan', { title: '并购', secrecy: 2 });
  const folder = await instanceFolder(window);
  const path = `${folder}/方案.txt`;
  expect(await (await window.zones.read({ zone: 'working', path })).text()).toBe('plan');
  for (const outside of ['../workspace.json', `${folder}/../../../../../workspace.json`, '..\\workspace.json']) {
    expect(await failureOf(window.zones.read({ zone: 'working', path: outside }))).toBe('not-found');
  }

  await office.changePerson('root', { clearance: 1 });
  const month = await window.zones.list({ zone: 'working', path: folder.slice(0, folder.lastIndexOf('/')) });
  expect(month.entries).toMatchObject([{ instance: file.instance, label: undefined }]);
  expect(await failureOf(window.zones.list({ zone: 'working', path: folder }))).toBe('forbidden');
  expect(await failureOf(window.zones.read({ zone: 'working', path }))).toBe('forbidden');
  expect(await failureOf(window.files.download(file))).toBe('not-found');
  expect(await window.workspace.verify()).toEqual({ instances: 1, problems: [] });
});

test('a file goes in by parts and out by ranges, and an unfinished one leaves nothing', async () => {
  const office = await openOffice();
  const { files } = office.service;
  const part = (text, rest) => files.uploadPart({ file: new File([text], 'x'), size: 6, offset: 0, ...rest });
  const { upload } = await part('abc');
  const stranger = await office.signIn('lawyer');
  const intruding = { file: new File(['xyz'], 'x'), size: 6, offset: 3, upload };
  expect(await failureOf(stranger.files.uploadPart(intruding))).toBe('conflict');
  const { content } = (await part('def', { upload, offset: 3 })).stored;
  const instance = await office.memo({ attachments: [{ name: 'x', content }] });
  expect(await (await files.download({ instance, content, offset: 2, length: 3 })).text()).toBe('cde');

  await files.cancelUpload({ upload: (await part('ghi')).upload });
  expect(await failureOf(part('l', { upload: (await part('jk')).upload, offset: 5 }))).toBe('conflict');
  expect(await failureOf(part('m', { size: 2 ** 40 }))).toBe('too-large');
  expect(globSync('Store/*/*', { cwd: office.dir })).toHaveLength(1);
});

test('a form that is broken off, or grows past the limit, leaves nothing', async () => {
  const { url, secret, dir, host } = await openOffice();
  await host.engine.catalog.changeSettings((settings) => ({ ...settings, maxFileBytes: 100_000 }), {});
  const stored = () => globSync('Store/*/*', { cwd: dir });
  const begin = () => {
    const headers = { authorization: `Bearer ${secret}`, 'content-type': 'multipart/form-data; boundary=b' };
    const sending = request(`${url}/api/v1/files`, { method: 'POST', headers }).on('error', () => {});
    sending.write(`--b\r\ncontent-disposition: form-data; name="file"; filename="a"\r\n\r\n${'x'.repeat(9_000)}`);
    return sending;
  };
  const broken = begin();
  await expect.poll(stored).toHaveLength(1);
  broken.destroy();
  await expect.poll(stored).toEqual([]);
  const statusOf = async (sending) => (await once(sending, 'response'))[0].resume().statusCode;
  expect(await statusOf(begin().end(`${'x'.repeat(900_000)}\r\n--b--\r\n`))).toBe(413);
  expect(await statusOf(begin().end())).toBe(400);
  expect(stored()).toEqual([]);
});

test('a large file is the same after every way in and out, while commands come', async () => {
  const { url, secret, memo } = await openOffice();
  const headers = { authorization: `Bearer ${secret}` };
  const { files } = rpcClient(url, headers);
  const BOUNDARY = '\r\n--boundary';
  // Many a chunk ends in what could be the start of the form's boundary.
  const pieces = () =>
    Array.from({ length: 300 }, (_, index) =>
      Buffer.concat([
        Buffer.from('!'),
        randomBytes((index * 7_919) % 20_000),
        Buffer.from(BOUNDARY.slice(0, index % 12)),
      ]),
    );
  const ways = {
    async form(pieces) {
      const type = { 'content-type': 'multipart/form-data; boundary=boundary' };
      const sending = request(`${url}/api/v1/files`, { method: 'POST', headers: { ...headers, ...type } });
      const head = '--boundary\r\ncontent-disposition: form-data; name="file"; filename="a"\r\n\r\n';
      const [[response]] = await Promise.all([
        once(sending, 'response'),
        pipeline([head, ...pieces, `${BOUNDARY}--\r\n`], sending),
      ]);
      return json(response);
    },
    whole: (pieces) => files.upload({ file: new File(pieces, 'a') }),
    async parts(pieces) {
      const whole = new Blob(pieces);
      for (let offset = 0, upload = undefined; ; offset += 700_000) {
        const file = new File([whole.slice(offset, offset + 700_000)], 'part');
        const answer = await files.uploadPart({ file, upload, offset, size: whole.size });
        if (answer.stored) return answer.stored;
        upload = answer.upload;
      }
    },
  };
  let done = false;
  const commands = (async () => {
    while (!done) await memo();
  })();
  const transfers = Object.values(ways).map(async (upload) => {
    const sent = pieces();
    const bytes = Buffer.concat(sent);
    const { content } = await upload(sent);
    expect(content).toBe(hash('sha256', bytes));
    const instance = await memo({ attachments: [{ name: '"大\r\n--".bin', content }] });
    const response = await fetch(`${url}/api/v1/instances/${instance}/files/${content}`, { headers });
    expect(hash('sha256', await response.bytes())).toBe(content);
    const part = await files.download({ instance, content, offset: 1_000, length: 1_000_000 });
    expect(bytes.subarray(1_000, 1_001_000).equals(await part.bytes())).toBe(true);
  });
  await Promise.all(transfers).finally(() => {
    done = true;
    return commands;
  });
});

test('a download that is broken off closes its file', async () => {
  const office = await openOffice();
  const { instance, content } = await withFile(office, 'large', Buffer.alloc(40_000_000));
  const { ino } = statSync(contentPath(office.host.engine.site, content));
  // Descriptors are small numbers, and the lowest free one is always taken.
  const isOpen = async () => {
    const descriptors = Array.from({ length: 1_000 }, (_, descriptor) => promisify(fstat)(descriptor));
    return (await Promise.allSettled(descriptors)).some(({ value }) => value?.ino === ino && value.size === 40_000_000);
  };
  const headers = { authorization: `Bearer ${office.secret}` };
  const asking = request(`${office.url}/api/v1/instances/${instance}/files/${content}`, { headers }).end();
  const [response] = await once(asking, 'response');
  await expect.poll(isOpen, { timeout: 30_000 }).toBe(true);
  response.on('error', () => {}).destroy();
  await expect.poll(isOpen, { timeout: 30_000 }).toBe(false);
});

test('a download whose file cannot be read is broken off, and the log hears why', async () => {
  const office = await openOffice();
  const { instance, content } = await withFile(office, 'a', 'text');
  const { engine } = office.host;
  const open = engine.contents.open.bind(engine.contents);
  engine.contents.open = (wanted) => open(wanted).finally(() => rmSync(contentPath(engine.site, wanted)));
  const faults = [];
  engine.events.on('fault', ({ code }) => faults.push(code));
  const headers = { authorization: `Bearer ${office.secret}` };
  const asked = fetch(`${office.url}/api/v1/instances/${instance}/files/${content}`, { headers });
  await expect(asked.then((response) => response.text())).rejects.toThrow();
  expect(faults).toEqual(['ENOENT']);
});

test('an upload is cancelled at once, though a part has stalled', async () => {
  const { host, dir } = await openOffice();
  const { uploads } = host.engine;
  const { upload } = await uploads.add('clerk', { size: 9, offset: 0, bytes: [Buffer.from('abc')] });
  const stalled = Promise.withResolvers();
  async function* bytes() {
    yield Buffer.from('def');
    await new Promise(() => stalled.resolve());
  }
  const part = uploads.add('clerk', { upload, size: 9, offset: 3, bytes: bytes() }).catch((error) => error);
  await stalled.promise;
  await uploads.cancel('clerk', upload);
  expect(await part).toBeInstanceOf(BrokenOff);
  expect(globSync('Store/*/*', { cwd: dir })).toEqual([]);
});
