format: liuzhuan.flow/1
key: contract
name: 合同
description: 法律、财务和技术同时审查；50 万元及以上的合同由采购评审组表决，再经分管领导和总经理签批。
matterCode: HT-01
attachmentKinds: [合同文本, 报价, 审批单]
fields:
  - { key: counterparty, label: 对方单位, type: text, required: true, section: 合同 }
  - { key: kind, label: 合同类型, type: choice, options: [采购, 工程, 服务, 租赁], default: 采购, required: true, section: 合同 }
  - key: amount
    label: 合同金额
    type: money
    required: true
    rules: [{ check: amount > 0, message: 合同金额须大于 0 }]
    section: 合同
  - { key: ceiling, label: 谈判底价, type: money, hint: 不向法律、技术审查人和被征询的部门显示, section: 合同 }
  - { key: terms, label: 特别条款, type: choices, options: [预付款, 自动续期, 排他, 涉及个人信息], section: 合同 }
  - { key: summary, label: 主要内容, type: longText, required: true, section: 合同 }
  - key: payments
    label: 付款计划
    type: table
    rules: [{ check: sum(payments.share) = 100, message: 各期比例之和须为 100% }]
    section: 付款
    columns:
      - { key: milestone, label: 付款节点, type: text, required: true }
      - { key: share, label: 比例（%）, type: number, required: true }
      - { key: due, label: 应付金额, type: money, formula: amount * share / 100 }
  - { key: findings, label: 审查意见, type: longText, hint: 各审查人分别填写，汇合时合并, section: 审查 }
statuses:
  - { key: draft, name: 起草, kind: start }
  - key: review
    name: 部门审核
    handlers: { headOf: starter.department, except: { starter: true } }
    nobody: { leaderOf: starter.department, except: { starter: true } }
  - key: consult
    name: 征询相关部门
    kind: subflow
    flow: consultation
    handlers: { role: 部门负责人, within: starter.company, except: { headOf: starter.department } }
    map: { question: '"拟与" + counterparty + "签订合同：" + summary' }
    hide: [ceiling]
  - { key: examine, name: 并行审查, kind: split, join: examined }
  - key: legal
    name: 法律审查
    handlers: { role: 法务 }
    require: [findings]
    hide: [ceiling]
    files: { edit: [合同文本], hide: [报价] }
    deadline: { after: { workingDays: 5 }, reminders: [{ before: { workingDays: 1 } }] }
  - { key: finance, name: 财务审查, handlers: { role: 财务负责人, within: starter.company }, require: [findings] }
  - { key: technical, name: 技术审查, handlers: { headOf: { unit: "107" } }, require: [findings], hide: [ceiling] }
  - { key: examined, name: 审查汇合, kind: join, merge: [findings] }
  - key: committee
    name: 评审组表决
    mode: vote
    pass: { above: 50 }
    handlers: { group: 采购评审组, except: { starter: true } }
    forbid: [choose, transfer, delegate]
  - { key: leader, name: 分管领导审批, handlers: { leaderOf: starter.department }, forbid: [transfer] }
  - { key: sign, name: 总经理签批, handlers: { headOf: starter.company }, skipRepeat: true, forbid: [transfer] }
  - key: seal
    name: 编号用印
    handlers: { role: 文书, within: starter.company }
    number: 合同
    generate: [{ template: 办文单.docx, name: 合同审批单.docx, kind: 审批单 }]
  - key: signed
    name: 已签订
    kind: end
    outcome: signed
    filing: { class: 合同 }
    distribute: { main: { starter: true }, copy: { role: 财务负责人, within: starter.company } }
  - { key: dropped, name: 不予签订, kind: end, outcome: rejected, archive: false, distribute: { main: { starter: true } } }
disposals:
  - { key: submit, name: 送部门审核, from: draft, to: review, hint: 请附上合同文本 }
  - { key: toExamine, name: 送审查, from: review, to: examine, hint: 法律和财务同时审查；工程合同另加技术审查 }
  - { key: toConsult, name: 先征询意见, from: review, to: consult, hint: 所选部门各自答复后，合同回到您这里 }
  - { key: consulted, name: 均已答复, from: consult, to: review, handledBy: review }
  - { key: toLegal, name: 法律, from: examine, to: legal }
  - { key: toFinance, name: 财务, from: examine, to: finance }
  - { key: toTechnical, name: 工程合同, from: examine, to: technical, when: kind = "工程" }
  - { key: legalDone, name: 审查完毕, from: legal, to: examined }
  - { key: financeDone, name: 审查完毕, from: finance, to: examined }
  - { key: technicalDone, name: 审查完毕, from: technical, to: examined }
  - { key: major, name: 50 万元及以上, from: examined, to: committee, when: amount >= 500000 }
  - { key: minor, name: 50 万元以下, from: examined, to: leader }
  - { key: voteFor, name: 赞成, from: committee, to: leader, hint: 过半数赞成即通过 }
  - { key: voteAgainst, name: 反对, from: committee, to: dropped, against: true, requireOpinion: true }
  - { key: endorse, name: 同意, from: leader, to: sign }
  - { key: object, name: 不同意, from: leader, to: dropped, against: true, requireOpinion: true }
  - { key: approve, name: 同意签订, from: sign, to: seal }
  - { key: refuse, name: 不同意, from: sign, to: dropped, against: true, requireOpinion: true }
  - { key: sealed, name: 已用印, from: seal, to: signed, hint: 请上传双方盖章的文本 }
