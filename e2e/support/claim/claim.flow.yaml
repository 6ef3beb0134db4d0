format: liuzhuan.flow/1
key: claim
name: Claim
fields:
  - { key: total, label: Total, type: number, required: true }
  - { key: remaining, label: Remaining, type: number }
statuses:
  - { key: draft, kind: start }
  - { key: checkBudget, kind: auto, call: { name: budget, send: [total], receive: [remaining] } }
  - { key: review, handlers: { people: [zhangwei] } }
  - { key: done, kind: end }
disposals:
  - { key: submit, from: draft, to: checkBudget }
  - { key: checked, from: checkBudget, to: review }
  - { key: agree, from: review, to: done }
