format: liuzhuan.flow/1
key: routing
fields:
  - { key: amount, type: money }
  - { key: owner, type: person }
  - { key: level, type: text }
  - { key: verdict, type: text }
  - { key: note, type: text }
  - { key: rounds, type: number, default: 0 }
statuses:
  - { key: draft, kind: start, starters: { role: [staff, head, secretary] } }
  - { key: byField, handlers: { field: owner }, nobody: { role: leader } }
  - { key: others, handlers: [{ role: head, except: { department: 财务部 } }, { people: cashier }] }
  - { key: missing, handlers: { role: auditor }, nobody: skip }
  - { key: again, handlers: { managerOf: starter }, skipRepeat: true }
  - { key: boss, handlers: { managerOf: starter }, edit: [amount] }
  - key: locked
    handlers: { role: head }
    mode: all
    forbid: [transfer, delegate, addSigner, removeSigner, direct, withdraw, choose]
  - { key: grade, kind: auto, set: { level: 'if amount > 100 then "high" else "low"' } }
  - { key: ask, kind: auto, call: { name: credit, send: [amount], receive: [verdict] } }
  - { key: spin, kind: auto, set: { rounds: rounds + 1 } }
  - { key: final, handlers: { role: leader } }
  - { key: done, kind: end }
disposals:
  - { key: toField, from: draft, to: byField }
  - { key: toOthers, from: draft, to: others }
  - { key: toPeers, from: draft, to: others, limits: [group] }
  - { key: toMissing, from: draft, to: missing }
  - { key: toBoss, from: draft, to: boss }
  - { key: toLocked, from: draft, to: locked }
  - { key: toGrade, from: draft, to: grade }
  - { key: toAsk, from: draft, to: ask }
  - { key: toSpin, from: draft, to: spin }
  - { key: small, from: draft, to: done, when: amount <= 0.1 + 0.2 }
  - { key: own, from: draft, to: done, allowed: { role: head }, set: { note: wf.sender.id } }
  - { key: financeOnly, from: draft, to: done, when: wf.starter.department = "财务部" and wf.starter.company = "1" }
  - { key: fieldOk, from: byField, to: final }
  - { key: othersOk, from: others, to: final }
  - { key: skipped, from: missing, to: final }
  - { key: bossOk, from: boss, to: again }
  - { key: againOk, from: again, to: final }
  - { key: lockedOk, from: locked, to: final }
  - { key: high, from: grade, to: final, when: level = "high" }
  - { key: low, from: grade, to: boss }
  - { key: good, from: ask, to: others, when: verdict = "good" }
  - { key: bad, from: ask, to: done }
  - { key: enough, from: spin, to: final, when: rounds >= amount }
  - { key: more, from: spin, to: spin }
  - { key: back, from: final, to: others, handledBy: others, against: true }
  - { key: approve, from: final, to: done }
