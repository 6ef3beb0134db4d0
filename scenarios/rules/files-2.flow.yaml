format: liuzhuan.flow/1
key: files
fields:
  - { key: amount, type: money }
  - { key: copies, type: number, default: 2 }
statuses:
  - { key: draft, kind: start }
  - { key: check, handlers: { people: finHead } }
  - { key: countersign, handlers: { role: head }, mode: all }
  - { key: approve, handlers: { role: leader } }
  - { key: done, kind: end }
disposals:
  - { key: submit, from: draft, to: check }
  - { key: reviewed, from: check, to: countersign }
  - { key: signed, from: countersign, to: approve }
  - { key: approved, from: approve, to: done }
