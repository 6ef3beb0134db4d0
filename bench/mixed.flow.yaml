format: liuzhuan.flow/1
key: mixed
name: 合同审批
fields:
  - { key: amount, type: money }
  - { key: months, type: number }
  - { key: category, type: choice, options: [office, network, building] }
  - { key: body, type: text }
statuses:
  - { key: draft, kind: start, require: [amount, months, category] }
  - { key: countersign, handlers: { role: head }, mode: all }
  - { key: size, kind: auto }
  - { key: manager, handlers: { people: [u1] } }
  - { key: fork, kind: split, join: gather }
  - { key: finance, handlers: { people: [u2] } }
  - { key: legal, handlers: { people: [u3] } }
  - { key: network, handlers: { people: [u4] } }
  - { key: gather, kind: join }
  - { key: worth, kind: auto }
  - { key: leader, handlers: { people: [u5] } }
  - { key: done, kind: end }
disposals:
  - { key: submit, from: draft, to: countersign }
  - { key: countersignOk, from: countersign, to: size }
  - { key: large, from: size, to: manager, when: amount > 50000 }
  - { key: small, from: size, to: fork }
  - { key: managerOk, from: manager, to: fork }
  - { key: toFinance, from: fork, to: finance }
  - { key: toLegal, from: fork, to: legal }
  - { key: toNetwork, from: fork, to: network, when: category = "network" or amount > 90000 }
  - { key: financeOk, from: finance, to: gather }
  - { key: legalOk, from: legal, to: gather }
  - { key: networkOk, from: network, to: gather }
  - { key: gathered, from: gather, to: worth }
  - { key: costly, from: worth, to: leader, when: amount * months > 300000 }
  - { key: routine, from: worth, to: done }
  - { key: leaderOk, from: leader, to: done }
