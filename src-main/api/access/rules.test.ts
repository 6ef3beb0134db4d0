import { expect, test } from 'vitest';
import { openOffice } from '../office.testing.ts';
import { router } from '../router.ts';

const ADMINS = ['admin token', 'owner', 'listed admin'];
const MAY = {
  admin: ADMINS,
  designer: [...ADMINS, 'designer token', 'listed designer'],
  participant: [...ADMINS, 'service token', 'listed designer', 'colleague'],
  monitoring: [...ADMINS, 'designer token', 'service token'],
  signedIn: ['owner', 'listed admin', 'listed designer', 'colleague'],
  anyone: [...ADMINS, 'designer token', 'service token', 'listed designer', 'colleague'],
};

const ROUTES = {
  monitoring: 'metrics.get',
  anyone: 'session.get flows.list flows.get flows.versions directory.get calendar.get changes.watch',
  participant: `commands.submit commands.submitMany commands.get commands.settle commands.preview
    instances.get instances.offers instances.list instances.related instances.receipts
    lists.todo lists.doing lists.done lists.mail lists.dismiss lists.counts files.upload files.download
    files.uploadPart files.cancelUpload
    flows.startable directory.saveProxy directory.removeProxy`,
  designer: `flows.check flows.family flows.restore flows.retire
    scenarios.list scenarios.save scenarios.remove scenarios.read sandbox.samplePeople packs.make packs.deployments
    imports.convert flows.read flows.publish drafts.list drafts.get drafts.save drafts.discard
    templates.list numbers.series extensions.list`,
  admin: `directory.savePerson directory.removePerson directory.saveUnit directory.removeUnit directory.edit
    imports.osworkflow directory.export directory.import calendar.setDays numbers.saveSeries numbers.removeSeries numbers.register
    extensions.saveEndpoint extensions.removeEndpoint extensions.setGateway
    operations.stuck operations.search operations.export operations.holdings operations.outdated operations.heat
    operations.audit repairs.preview repairs.apply repairs.previewRetry repairs.retry directory.impact
    reconcile.preview reconcile.apply reconcile.resubmit reconcile.export
    engines.list
    queues.history queues.causes queues.pause queues.setDelays queues.edit queues.handleAll
    drill.get drill.setFault drill.setLoad notices.channels notices.setTexts notices.setEmail notices.saveWebhook
    notices.removeWebhook notices.test notices.deliveries
    queues.statistics queues.watch queues.list queues.retry queues.discard zones.list zones.read zones.readText
    zones.search templates.save templates.remove upkeep.repair upkeep.previewPurge upkeep.purge upkeep.restoreSnapshot
    session.issueLink session.issuePasswordLink session.list session.revoke tokens.list tokens.create tokens.revoke
    sandbox.copy packs.deploy captures.list captures.answer
    workspace.update workspace.verify`,
  signedIn: 'session.choosePerson session.changePassword session.signOut',
};
const table = Object.entries(ROUTES).flatMap(([rule, names]) => names.split(/\s+/).map((name) => ({ name, rule })));

const procedures = new Map(
  Object.entries(router).flatMap(([group, routes]) =>
    Object.entries(routes).map(([name, procedure]) => [`${group}.${name}`, procedure['~orpc']]),
  ),
);

test('every route declares the rule that the table gives it', () => {
  const declared = Object.fromEntries([...procedures].map(([name, { meta }]) => [name, meta.rule]));
  expect(declared).toEqual(Object.fromEntries(table.map(({ name, rule }) => [name, rule])));
});

const REQUESTS = {
  '/api/v1': (name) => {
    const { method, path } = procedures.get(name).route;
    return { method, path: `/api/v1${path.replace(/\{\w+\}/g, 'x')}` };
  },
  '/rpc': (name) => ({ method: 'POST', path: `/rpc/${name.replace('.', '/')}` }),
};

test.each(Object.keys(REQUESTS))('under %s, each route admits its roles and nobody else', async (prefix) => {
  const { url, window, token, cookieOf } = await openOffice();
  await window.workspace.update({ admins: ['chief'], designers: ['lawyer'] });
  const bearer = async (role) => ({ authorization: `Bearer ${await token(role)}` });
  const callers = {
    nobody: {},
    'wrong token': { authorization: 'Bearer lz_wrong' },
    'admin token': await bearer('admin'),
    'designer token': await bearer('designer'),
    'service token': await bearer('service'),
    owner: { cookie: await cookieOf(undefined) },
    'listed admin': { cookie: await cookieOf('chief') },
    'listed designer': { cookie: await cookieOf('lawyer') },
    colleague: { cookie: await cookieOf('clerk') },
  };

  const found = {};
  const expected = {};
  for (const { name, rule } of table) {
    const { method, path } = REQUESTS[prefix](name);
    for (const [caller, headers] of Object.entries(callers)) {
      // Input that no route takes: whoever is admitted is stopped there, and nothing changes.
      const junk = method === 'GET' ? '?junk=1' : '';
      const body = junk ? undefined : JSON.stringify({ json: { junk: 1 } });
      const response = await fetch(url + path + junk, { method, headers, body });
      await response.body?.cancel();
      const key = `${name} as ${caller}`;
      found[key] = [200, 400].includes(response.status) ? 'admitted' : response.status;
      expected[key] = MAY[rule].includes(caller) ? 'admitted' : MAY.anyone.includes(caller) ? 403 : 401;
    }
  }
  expect(found).toEqual(expected);
});
