import { describe, expect, test } from 'vitest';
import { Directory } from '../directory/directory.ts';
import { desk, line, office } from '../office.testing.ts';
import { documentAsOf } from './as-of.ts';
import { offersFor } from './offers.ts';
import { preview } from './preview.ts';

const fields = ['body', 'salary'].map((key) => ({ key, type: 'text' }));
const pay = line(
  'pay',
  [
    { key: 'review', handlers: { people: 'both' }, hide: ['salary'], edit: ['body'] },
    { key: 'ask', kind: 'subflow', flow: 'child', handlers: { people: ['both', 'mayor'] }, wait: false },
    { key: 'sign', handlers: { people: 'chief' }, edit: ['body'] },
  ],
  fields,
);
const child = line('child', [], fields);

function started(more) {
  const work = desk([pay, child]);
  work.do('seller', 'start', {
    flow: 'pay',
    title: '调薪',
    fields: { body: 'first', salary: 'SECRET' },
    disposal: 'to_review',
    ...more,
  });
  return work;
}
const sees = (view) => JSON.stringify(view).includes('SECRET');

describe('who sees what', () => {
  test('a stranger sees nothing', () => {
    expect(started().view('accountant')).toBeUndefined();
  });

  test('a hidden field stays hidden afterwards, in children, and from those it is circulated to', () => {
    const work = started();
    expect(work.view('both')).toMatchObject({ hidden: ['salary'], fields: { body: 'first' } });
    expect(work.try('both', 'save', { fields: { salary: 'x' } }).refusal.code).toBe('field-not-editable');
    work.do('both', 'circulate', { to: ['accountant'] });
    const [, own, mayors] = work.do('both', 'send', { disposal: 'to_ask' }).changes.map(({ after }) => after.id);
    expect([work.view('both'), work.view('accountant'), work.view('both', own)].map(sees)).toEqual([
      false,
      false,
      false,
    ]);
    expect([work.view('seller'), work.view('chief'), work.view('mayor', mayors)].map(sees)).toEqual([true, true, true]);
  });

  test('a proxy is kept from what the holder is, and is logged beside them', () => {
    const work = started();
    work.workspace.directory = new Directory({
      ...office,
      proxies: [{ id: 'p', person: 'both', proxy: 'accountant', from: 0, to: 1e15 }],
    });
    expect(sees(work.view('accountant'))).toBe(false);
    const [{ step }] = work.do('accountant', 'send', { disposal: 'to_ask' }).changes;
    expect(step.entry).toMatchObject({ actor: 'accountant', onBehalfOf: { id: 'both' } });
    expect(sees(work.view('accountant'))).toBe(false);
  });

  test('a reader sees the document as it was mailed', () => {
    const work = started();
    work.do('seller', 'circulate', { to: ['accountant'] });
    work.do('both', 'save', {
      fields: { body: 'second' },
      attachments: [{ name: 'later.txt', content: work.workspace.store('x') }],
    });
    work.do('accountant', 'read');
    expect(work.view('accountant')).toMatchObject({ access: 'mailed', fields: { body: 'first' }, attachments: [] });
    expect(JSON.stringify(work.view('accountant'))).not.toMatch(/second|later/);
    expect([1, 3].map((step) => documentAsOf(work.view('seller'), step).fields.body)).toEqual(['first', 'second']);
  });

  test('whoever handled a document in the system that it came from can open it', () => {
    const work = desk([pay, child]);
    const steps = [
      { id: '1', step: '1', status: 'draft', caller: 'seller', previous: [], open: false },
      { id: '2', step: '2', status: 'review', caller: 'accountant', owner: 'mayor', previous: ['1'], open: false },
    ];
    work.do('admin', 'start', { flow: 'pay', imported: { id: '7', state: 'completed', steps, properties: [] } });
    expect(['accountant', 'mayor', 'chief'].map((one) => work.view(one)?.access)).toEqual(['full', 'full', undefined]);
  });

  test('the log keeps the names of the time', () => {
    const work = started();
    const people = office.people.map((one) => ({ ...one, name: 'renamed' }));
    work.workspace.directory = new Directory({ ...office, people });
    expect(work.view('seller').log[0]).toMatchObject({ who: { name: 'seller' }, names: { both: 'both' } });
  });

  test('an admin below its secrecy sees where it is, not what it says', () => {
    const view = started({ secrecy: 2, opinion: 'SECRET' }).view({ person: 'townClerk', admin: true });
    expect(view).toMatchObject({ access: 'outline', todo: [{ person: 'both' }] });
    expect(JSON.stringify(view)).not.toMatch(/SECRET|调薪|first/);
  });

  test('a text message about a secret document has no title', () => {
    const titles = [0, 1].map((secrecy) => started({ secrecy }).do('seller', 'urge').effects[0].title);
    expect(titles).toEqual(['调薪', undefined]);
  });
});

describe('what is offered', () => {
  const actionsOf = (work, actor) =>
    [
      ...new Set(
        offersFor(work.workspace, work.latest, actor, work.workspace.world()).actions.map(
          ({ command }) => command.action,
        ),
      ),
    ].sort();

  test('to a holder, a sender and a stranger', () => {
    const work = started();
    expect(actionsOf(work, 'both')).toEqual([
      'addSigner',
      'amend',
      'circulate',
      'delegate',
      'return',
      'save',
      'send',
      'transfer',
    ]);
    expect(actionsOf(work, 'seller')).toEqual(['circulate', 'resend', 'urge', 'void', 'withdraw']);
    expect(actionsOf(work, 'accountant')).toEqual([]);
  });

  test('a disposal that leads to nobody is shown with its reason', () => {
    const work = desk([line('f', [{ key: 'audit', handlers: { role: 'auditor' } }])]);
    work.do('seller', 'start', { flow: 'f' });
    const { unavailable } = offersFor(work.workspace, work.latest, 'seller', work.workspace.world());
    expect(unavailable).toMatchObject([{ disposal: 'to_audit', refusal: { code: 'nobody' } }]);
    expect(actionsOf(work, 'seller')).not.toContain('send');
  });

  test('a preview names who is next though others must still send, and changes nothing', () => {
    const work = desk([
      line('f', [
        { key: 'all', handlers: { role: 'leader' }, mode: 'all' },
        { key: 'lead', handlers: { role: 'finance' }, mode: 'lead' },
      ]),
    ]);
    work.do('seller', 'start', { flow: 'f', disposal: 'to_all' });
    const previewOf = (more) =>
      preview(work.workspace, work.command('chief', 'send', { disposal: 'to_lead', ...more }), work.workspace.world());
    expect(previewOf()).toMatchObject({
      waitsForOthers: true,
      next: [{ status: 'lead', candidates: ['both', 'accountant'], chosen: [] }],
    });
    expect(previewOf({ to: ['both'] }).next[0].chosen).toEqual(['both']);
    expect(previewOf({ to: ['mayor'] }).refusal.code).toBe('not-a-candidate');
    expect(work.holders()).toEqual(['chief', 'mayor']);
  });
});
