import { expect, test } from 'vitest';
import { traceOf } from './trace.ts';

const log = (...entries) => entries.map((entry, index) => ({ step: index + 1, ...entry }));
const send = (name, status, via, to) => ({
  action: 'send',
  who: { name },
  status,
  disposal: via,
  moves: [{ status: to, via }],
});

test('marks the statuses entered, who sent there, the disposals taken, and each return once', () => {
  const back = {
    action: 'return',
    who: { name: '王芳' },
    status: 'review',
    target: 'draft',
    moves: [{ status: 'draft' }],
  };
  const submit = send('李明', 'draft', 'submit', 'review');
  expect(traceOf(log(submit, back, submit, back, submit, send('张伟', 'review', 'pass', 'sign')))).toEqual({
    visited: new Map([
      ['draft', new Set(['李明'])],
      ['review', new Set(['王芳', '张伟'])],
      ['sign', new Set()],
    ]),
    taken: new Set(['submit', 'pass']),
    leaps: [{ action: 'return', from: 'review', to: 'draft' }],
  });
});

test('a withdrawn send leaves no mark', () => {
  const trace = traceOf(log(send('李明', 'draft', 'submit', 'review'), { action: 'withdraw', undoes: 1 }));
  expect(trace).toEqual({ visited: new Map([['draft', new Set()]]), taken: new Set(), leaps: [] });
});
