format: liuzhuan.flow/1
key: incoming
name: 收文
description: 来文的登记、拟办、批示和承办。需要答复的，可以直接转为发文。
matterCode: GW-02
fields:
  - { key: source, label: 来文单位, type: text, required: true, section: 来文 }
  - { key: sourceNumber, label: 来文文号, type: text, section: 来文 }
  - { key: receivedOn, label: 收文日期, type: date, section: 来文 }
  - { key: dueDate, label: 办理期限, type: date, hint: 来文没有期限的，按紧急程度计算, section: 来文 }
  - { key: body, label: 正文, type: longText, section: 来文 }
  - { key: proposal, label: 拟办意见, type: longText, hint: 由综合部填写, section: 办理 }
  - { key: result, label: 办理情况, type: longText, hint: 由承办部门填写；转发文时成为复文的初稿, section: 办理 }
statuses:
  - { key: receive, name: 登记, kind: start }
  - key: propose
    name: 拟办
    handlers: { role: 核稿, within: starter.company }
    number: 收文
    require: [proposal]
    edit: [dueDate]
  - key: instruct
    name: 领导批示
    handlers: { role: 公司领导, within: starter.company }
    deadline:
      byUrgency: { normal: { workingDays: 3 }, urgent: { workingDays: 1 }, critical: { hours: 4 } }
      reminders: [{ before: { hours: 2 } }, { after: { workingDays: 1 } }]
  - key: handle
    name: 承办
    mode: lead
    handlers: { role: 部门负责人, within: starter.company }
    edit: [result]
    deadline:
      field: dueDate
      byUrgency: { normal: { workingDays: 10 }, urgent: { workingDays: 3 }, critical: { hours: 24 } }
      reminders: [{ before: { workingDays: 1 } }, { after: { workingDays: 1 } }]
  - { key: share, name: 分办, kind: split, each: true, join: gather }
  - key: part
    name: 各部门办理
    handlers: { role: 部门负责人, within: starter.company }
    require: [result]
    deadline: { field: dueDate, after: { workingDays: 5 } }
  - { key: gather, name: 汇总, kind: join, merge: [result] }
  - { key: summarise, name: 综合部汇总, handlers: { role: 核稿, within: starter.company }, edit: [result] }
  - key: toOutgoing
    name: 转发文
    kind: handoff
    flow: outgoing
    map:
      kind: '"报告"'
      basis: if sourceNumber = null then source else sourceNumber
      body: if result = null then body else result
  - { key: closed, name: 办结, kind: end }
disposals:
  - { key: submit, name: 送拟办, from: receive, to: propose, hint: 送出后即编收文号 }
  - { key: toInstruct, name: 呈领导批示, from: propose, to: instruct, hint: 请选择分管此事的领导 }
  - { key: file, name: 阅存, from: propose, to: closed, hint: 不需要办理的来文，直接归档 }
  - { key: assign, name: 交办, from: instruct, to: handle, requireOpinion: true, hint: 指定一个主办部门，可另加协办和阅办 }
  - { key: assignEach, name: 分头办理, from: instruct, to: share, requireOpinion: true, hint: 各部门各自办理，由综合部汇总 }
  - { key: toPart, name: 每部门一份, from: share, to: part }
  - { key: report, name: 报送办理情况, from: part, to: gather }
  - { key: gathered, name: 全部报齐, from: gather, to: summarise }
  - { key: close, name: 办结, from: handle, to: closed }
  - { key: answer, name: 转发文答复, from: handle, to: toOutgoing, hint: 本件办结，办理情况带入一份新的发文稿 }
  - { key: closeAll, name: 办结, from: summarise, to: closed }
  - { key: answerAll, name: 转发文答复, from: summarise, to: toOutgoing, hint: 本件办结，汇总的情况带入一份新的发文稿 }
