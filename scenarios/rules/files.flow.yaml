format: liuzhuan.flow/1
key: files
attachmentKinds: [正文, 发票]
fields:
  - { key: amount, type: money }
statuses:
  - { key: draft, kind: start, files: { require: [正文] } }
  - { key: review, handlers: { people: finHead }, files: { edit: [正文], hide: [发票] } }
  - { key: sign, handlers: { role: head }, mode: all, deadline: { after: { hours: 2 }, then: { disposal: signed } } }
  - { key: register, handlers: { role: secretary }, number: 函 }
  - { key: done, kind: end }
disposals:
  - { key: submit, from: draft, to: review }
  - { key: reviewed, from: review, to: sign }
  - { key: signed, from: sign, to: register }
  - { key: filed, from: register, to: done }
