format: liuzhuan.flow/1
key: nested
fields:
  - { key: notes, type: longText }
  - { key: rush, type: boolean, default: false }
statuses:
  - { key: draft, kind: start }
  - { key: outer, kind: split, join: outerJoin }
  - { key: finance, handlers: { people: [finHead, clerk] }, edit: [notes] }
  - { key: inner, kind: split, join: innerJoin }
  - { key: legal, handlers: { people: lawyer }, edit: [notes] }
  - { key: network, handlers: { people: engineer }, edit: [notes] }
  - { key: innerJoin, kind: join, merge: [notes], wait: { when: rush and wf.arrived >= 1 } }
  - { key: sum, handlers: { people: lawHead } }
  - { key: consult, kind: subflow, flow: opinion, handlers: { role: head } }
  - { key: outerJoin, kind: join, merge: [notes] }
  - { key: explain, handlers: { starter: true } }
  - { key: decide, handlers: { role: leader } }
  - { key: done, kind: end }
disposals:
  - { key: submit, from: draft, to: outer }
  - { key: a, from: outer, to: finance }
  - { key: b, from: outer, to: inner }
  - { key: b1, from: inner, to: legal }
  - { key: b2, from: inner, to: network }
  - { key: legalOk, from: legal, to: innerJoin }
  - { key: legalNo, from: legal, to: explain, against: true }
  - { key: networkOk, from: network, to: innerJoin }
  - { key: joined, from: innerJoin, to: sum }
  - { key: summed, from: sum, to: outerJoin }
  - { key: financeOk, from: finance, to: outerJoin }
  - { key: financeAsks, from: finance, to: consult }
  - { key: consulted, from: consult, to: outerJoin, when: 'every outcome in wf.outcomes satisfies outcome = "done"' }
  - { key: gathered, from: outerJoin, to: decide }
  - { key: explained, from: explain, to: done }
  - { key: approve, from: decide, to: done }
