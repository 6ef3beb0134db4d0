format: liuzhuan.flow/1
key: consultation
name: 意见征询
description: 一个部门对一件事的书面意见。合同流程为每个被征询的部门各发起一份。
fields:
  - { key: question, label: 征询事项, type: longText, required: true }
  - { key: answer, label: 部门意见, type: longText }
statuses:
  - { key: consider, name: 部门研究, kind: start }
  - key: study
    name: 经办人提出意见
    handlers: { within: starter.department, except: { starter: true } }
    require: [answer]
  - { key: confirm, name: 负责人确认, handlers: { starter: true }, edit: [answer] }
  - { key: agreed, name: 无异议, kind: end, outcome: agreed }
  - { key: commented, name: 已提意见, kind: end, outcome: commented }
disposals:
  - { key: noObjection, name: 无异议, from: consider, to: agreed }
  - { key: comment, name: 提出意见, from: consider, to: commented, requireOpinion: true }
  - { key: assign, name: 交经办人研究, from: consider, to: study }
  - { key: propose, name: 送负责人确认, from: study, to: confirm }
  - { key: confirmed, name: 答复, from: confirm, to: commented }
