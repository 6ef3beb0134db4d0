# The main flow of the stored workspaces. The first disposal out of each status leads on to the end.
format: liuzhuan.flow/1
key: notice
name: 通知
attachmentKinds: [正文, 附件]
fields:
  - { key: body, label: 正文, type: longText }
  - { key: day, type: date }
  - { key: owner, type: person }
  - { key: score, type: number }
  - { key: lines, type: table, columns: [{ key: cost, type: money }] }
  - { key: total, type: money, formula: sum(lines.cost) }
statuses:
  - { key: draft, kind: start }
  - key: review
    handlers: { people: [finHead] }
    edit: [body]
    files: { edit: [正文] }
    deadline: { after: { workingDays: 2 }, reminders: [{ before: { hours: 1 } }] }
  - { key: everyone, handlers: { role: member }, mode: all }
  - { key: fork, kind: split, join: merge }
  - { key: law, handlers: { people: [lawHead] }, edit: [body] }
  - { key: consult, kind: subflow, flow: opinion, handlers: { people: [netHead] } }
  - { key: merge, kind: join, merge: [body] }
  - { key: rate, kind: auto, call: { name: rating, receive: [score] } }
  - { key: sign, handlers: { people: [chief] }, number: 某司发, generate: [{ template: 办文单.docx }] }
  - { key: issued, kind: end, distribute: { main: { people: [hrHead] }, copy: { starter: true } } }
disposals:
  - { key: submit, from: draft, to: review }
  - { key: toEveryone, from: draft, to: everyone }
  - { key: toFork, from: draft, to: fork }
  - { key: toRating, from: draft, to: rate }
  - { key: reviewed, from: review, to: sign }
  - { key: agreed, from: everyone, to: sign }
  - { key: toLaw, from: fork, to: law }
  - { key: toConsult, from: fork, to: consult }
  - { key: lawful, from: law, to: merge }
  - { key: consulted, from: consult, to: merge }
  - { key: merged, from: merge, to: sign }
  - { key: rated, from: rate, to: sign }
  - { key: issue, from: sign, to: issued }
