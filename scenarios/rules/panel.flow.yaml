format: liuzhuan.flow/1
key: panel
statuses:
  - { key: draft, kind: start }
  - { key: sign, handlers: { role: head }, mode: all }
  - { key: quorum, handlers: { role: head }, mode: vote, pass: { atLeast: 50 } }
  - { key: everyone, handlers: { role: head }, mode: vote, pass: { count: 9 } }
  - { key: staff, handlers: { role: staff } }
  - { key: chief, handlers: { role: leader } }
  - { key: failed, kind: end, outcome: failed }
  - { key: done, kind: end }
disposals:
  - { key: toSign, from: draft, to: sign }
  - { key: toQuorum, from: draft, to: quorum }
  - { key: toEveryone, from: draft, to: everyone }
  - { key: down, from: sign, to: staff }
  - { key: up, from: sign, to: chief }
  - { key: veto, from: sign, to: failed, against: true }
  - { key: aye, from: quorum, to: chief }
  - { key: nay, from: quorum, to: failed, against: true }
  - { key: yes, from: everyone, to: chief }
  - { key: staffOk, from: staff, to: done }
  - { key: chiefOk, from: chief, to: done }
