format: liuzhuan.flow/1
key: long
fields:
  - { key: body, type: text }
statuses:
  - { key: draft, kind: start }
  - { key: write, handlers: { role: head }, edit: [body] }
  - { key: review, handlers: { role: head }, edit: [body] }
  - { key: countersign, handlers: { role: head }, mode: all }
  - { key: done, kind: end }
disposals:
  - { key: toWrite, from: draft, to: write }
  - { key: toCountersign, from: draft, to: countersign }
  - { key: write, from: write, to: review }
  - { key: review, from: review, to: write }
  - { key: finish, from: write, to: done }
  - { key: sign, from: countersign, to: done }
