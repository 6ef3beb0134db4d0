format: liuzhuan.flow/1
key: timed
fields:
  - { key: due, type: date }
statuses:
  - { key: draft, kind: start }
  - { key: lapse, handlers: { people: finHead }, deadline: { after: { hours: 2 }, then: { disposal: lapsed } } }
  - {
      key: escalate,
      handlers: { people: finHead },
      deadline: { after: { hours: 2 }, then: { transfer: { role: leader } } },
    }
  - {
      key: ballot,
      handlers: { role: head },
      mode: vote,
      deadline: { after: { hours: 2 }, then: { transfer: { role: leader } } },
    }
  - key: dated
    handlers: { people: finHead }
    edit: [due]
    deadline:
      field: due
      after: { hours: 48 }
      byUrgency: { critical: { hours: 4 } }
      reminders: [{ before: { hours: 1 } }, { after: { hours: 24 } }]
  - { key: after, handlers: { managerOf: sender } }
  - { key: done, kind: end }
disposals:
  - { key: toLapse, from: draft, to: lapse }
  - { key: toEscalate, from: draft, to: escalate }
  - { key: toBallot, from: draft, to: ballot }
  - { key: toDated, from: draft, to: dated }
  - { key: lapsed, from: lapse, to: after }
  - { key: escalated, from: escalate, to: done }
  - { key: aye, from: ballot, to: done }
  - { key: datedOk, from: dated, to: done }
  - { key: close, from: after, to: done }
