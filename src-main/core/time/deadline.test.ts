import { describe, expect, test } from 'vitest';
import { besideChild, desk, line, task } from '../office.testing.ts';

const lapsing = (key, person) =>
  line(key, [
    task('review', person, { deadline: { after: { hours: 24 }, then: { disposal: 'to_sign' } } }),
    task('sign', 'accountant'),
  ]);

/** Two days pass, for one of which the document is suspended. */
function twoDaysPass(work) {
  work.wait(24);
  work.do('admin', 'suspend');
  work.wait(24);
  work.do('admin', 'resume');
}

describe.each([
  ['a direct return', ['return', { status: 'draft', direct: true }], ['seller', 'send']],
  ['a withdrawn send', ['send'], ['chief', 'withdraw']],
])('after %s', (_, [away, how], back) => {
  const expectHoursLeft = (work, hours, holder, id) => {
    work.wait(hours - 1);
    expect(work.holders(id)).toEqual([holder]);
    work.wait(1);
    expect(work.holders(id)).toEqual(['accountant']);
  };

  test('a visit has the time that it had left', () => {
    const work = desk([lapsing('f', 'chief')]);
    work.do('seller', 'start', { flow: 'f', disposal: 'to_review' });
    work.wait(4);
    work.do('chief', away, how ?? { disposal: 'to_sign' });
    twoDaysPass(work);
    work.do(...back);
    expectHoursLeft(work, 20, 'chief');
  });

  test('so has a child', () => {
    const work = desk([besideChild('any'), lapsing('child', 'mayor')]);
    work.do('seller', 'start', { flow: 'f', disposal: 'to_fork' });
    work.do('both', 'send', { instance: 'i2', disposal: 'to_review' });
    work.wait(4);
    work.do('chief', away, how ?? { disposal: 'to_join' });
    twoDaysPass(work);
    work.do(...back);
    expectHoursLeft(work, 20, 'mayor', 'i2');
  });
});

describe('a deadline from a date field', () => {
  const dated = () => {
    const review = task('review', 'chief', { edit: ['due'], deadline: { field: 'due' } });
    const work = desk([line('f', [review], [{ key: 'due', type: 'date' }])]);
    work.do('seller', 'start', { flow: 'f', disposal: 'to_review', fields: { due: '2026-06-10' } });
    return work;
  };
  const endOf = (date) => Date.parse(`${date}T23:59:59.999+08:00`);

  test('is not put off by a suspension from before the date was written', () => {
    const work = dated();
    twoDaysPass(work);
    expect(work.view('chief').places[0].due).toBe(endOf('2026-06-11'));
    work.do('chief', 'save', { fields: { due: '2026-06-20' } });
    work.do('chief', 'save');
    expect(work.view('chief').places[0].due).toBe(endOf('2026-06-20'));
  });

  test('keeps its day through a direct return', () => {
    const work = dated();
    work.do('chief', 'return', { status: 'draft', direct: true });
    work.wait(48);
    work.do('seller', 'send');
    expect(work.view('chief').places[0].due).toBe(endOf('2026-06-10'));
  });
});

describe('at a visit that a return opened', () => {
  const returned = (then, sign) => {
    const work = desk([line('f', [task('review', 'mayor', { deadline: { after: { hours: 24 }, then } }), sign])]);
    work.do('seller', 'start', { flow: 'f', disposal: 'to_review' });
    work.do('mayor', 'send', { disposal: 'to_sign' });
    work.do('chief', 'return', { status: 'review' });
    work.wait(24);
    return work;
  };

  test('the returner is not skipped as the sender', () => {
    expect(returned({ disposal: 'to_sign' }, task('sign', 'chief', { skipRepeat: true })).holders()).toEqual(['chief']);
  });

  test('a transfer is judged from whoever first sent it there', () => {
    expect(returned({ transfer: { headOf: 'sender.department' } }, task('sign', 'chief')).holders()).toEqual(['both']);
  });
});

test('a deadline that leaves a sub-flow knows the outcomes so far', () => {
  const deadline = { after: { hours: 24 }, then: { disposal: 'to_sign' } };
  const ask = task('ask', ['both', 'mayor'], { kind: 'subflow', flow: 'child', deadline });
  const flow = line('f', [ask, task('sign', 'chief')]);
  flow.disposals[1].when = 'count(wf.outcomes) = 1';
  const work = desk([flow, line('child', [])]);
  const { changes } = work.do('seller', 'start', { flow: 'f', disposal: 'to_ask', to: ['both', 'mayor'] });
  work.do('both', 'send', { instance: changes[1].after.id, disposal: 'to_done' });
  work.wait(24);
  expect(work.holders()).toEqual(['chief']);
});
