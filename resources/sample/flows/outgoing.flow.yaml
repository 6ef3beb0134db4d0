format: liuzhuan.flow/1
key: outgoing
name: 发文
description: 以公司名义行文：拟稿、审核、会签、核稿、签发，编号后分送各单位。
matterCode: GW-01
attachmentKinds: [正文, 附件]
fields:
  - { key: kind, label: 文种, type: choice, options: [通知, 通报, 请示, 报告, 批复, 函, 纪要], default: 通知, required: true, section: 文稿 }
  - { key: basis, label: 发文依据, type: text, hint: 所依据的来文或会议, section: 文稿 }
  - { key: body, label: 正文, type: longText, required: true, section: 文稿 }
  - key: mainTo
    label: 主送单位
    type: departments
    required: true
    hint: 发出后由各单位的收文员签收
    rules: [{ check: kind != "请示" or count(mainTo) = 1, message: 请示只能主送一个单位 }]
    section: 分送
  - { key: mainPeople, label: 主送人员, type: people, section: 分送 }
  - { key: copyTo, label: 抄送单位, type: departments, section: 分送 }
  - { key: copyPeople, label: 抄送人员, type: people, section: 分送 }
  - { key: needsReply, label: 需要反馈, type: boolean, default: false, section: 分送 }
  - { key: replyBy, label: 反馈期限, type: date, required: true, showWhen: needsReply = true, hint: 将成为收文单位的办理期限, section: 分送 }
statuses:
  - { key: draft, name: 拟稿, kind: start }
  - key: review
    name: 部门审核
    handlers: { headOf: starter.department }
    edit: [body, mainTo, mainPeople, copyTo, copyPeople]
    files: { edit: [附件] }
  - key: countersign
    name: 部门会签
    mode: all
    handlers: { role: 部门负责人, within: starter.company, except: { headOf: starter.department } }
    deadline:
      byUrgency: { normal: { workingDays: 3 }, urgent: { workingDays: 1 }, critical: { hours: 4 } }
  - key: check
    name: 综合部核稿
    handlers: { role: 核稿, within: starter.company }
    edit: [kind, body, mainTo, mainPeople, copyTo, copyPeople]
    files: { edit: [附件] }
  - key: leaders
    name: 领导阅签
    mode: inTurn
    handlers: { role: 公司领导, within: starter.company, except: { headOf: starter.company } }
    edit: [body]
  - key: sign
    name: 签发
    handlers: [{ headOf: starter.company }, { leaderOf: starter.department, within: starter.company }]
    edit: [body]
    forbid: [transfer, delegate]
  - key: register
    name: 编号用印
    handlers: { role: 文书, within: starter.company }
    number: 发文
    generate: [{ template: 发文.docx, name: 正文.docx, kind: 正文 }]
    files: { edit: [正文], require: [正文] }
  - key: issued
    name: 已发文
    kind: end
    outcome: issued
    filing: { class: { field: kind } }
    distribute:
      main: [{ field: mainTo }, { field: mainPeople }]
      copy: [{ field: copyTo }, { field: copyPeople }, { starter: true }]
      open:
        flow: incoming
        map: { sourceNumber: wf.number, source: wf.starter.companyName, receivedOn: wf.today, body: body, dueDate: replyBy }
disposals:
  - { key: submit, name: 送部门审核, from: draft, to: review }
  - { key: toCountersign, name: 送会签, from: review, to: countersign, hint: 涉及其他部门职责的，请选择会签部门的负责人 }
  - { key: toCheck, name: 送核稿, from: review, to: check, hint: 不涉及其他部门的，直接送综合部 }
  - { key: agree, name: 同意, from: countersign, to: check, hint: 各部门都同意后送综合部核稿 }
  - key: object
    name: 不同意
    from: countersign
    to: review
    against: true
    handledBy: review
    requireOpinion: true
    hint: 会签即告结束，文稿退回主办部门
  - { key: toSign, name: 送签发, from: check, to: sign, hint: 已核对文种、格式和行文关系 }
  - { key: toLeaders, name: 送领导阅签, from: check, to: leaders, hint: 重要文件先请各位副总经理依次阅签 }
  - { key: endorse, name: 同意, from: leaders, to: sign }
  - { key: rework, name: 退回修改, from: leaders, to: check, against: true, handledBy: check, requireOpinion: true }
  - { key: approve, name: 签发, from: sign, to: register, hint: 签发后即编文号，正文不能再改 }
  - { key: issue, name: 分送, from: register, to: issued, hint: 定稿将送达主送和抄送单位，并归档 }
