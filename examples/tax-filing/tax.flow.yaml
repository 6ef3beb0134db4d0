format: liuzhuan.flow/1
key: tax
name: 纳税申报
matterCode: TAX01
fields:
  - { key: taxpayer, label: 纳税人, type: text }
  - { key: amount, label: 应纳税额, type: money }
statuses:
  - { key: file, name: 申报, kind: start, starters: { role: counter } }
  - { key: assess, name: 核定, handlers: { role: assessor } }
  - { key: done, name: 办结, kind: end }
disposals:
  - { key: submit, name: 提交, from: file, to: assess }
  - { key: approve, name: 核定通过, from: assess, to: done }
