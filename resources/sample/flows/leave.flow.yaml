format: liuzhuan.flow/1
key: leave
name: 请假
description: 3 天以内由直接上级批准；更长的假期还须部门负责人批准，超过 10 天的报分管领导。
matterCode: RS-01
fields:
  - { key: kind, label: 假别, type: choice, options: [年休假, 事假, 病假, 婚假, 产假, 调休], default: 年休假, required: true }
  - key: days
    label: 天数
    type: number
    required: true
    hint: 按工作日计，半天填 0.5
    rules:
      - { check: days > 0 and floor(days * 2) = days * 2, message: 天数须大于 0，以半天为单位 }
      - { check: kind != "年休假" or days <= 15, message: 年休假一年最多 15 天 }
  - { key: firstDay, label: 开始日期, type: date, required: true }
  - key: lastDay
    label: 结束日期
    type: date
    required: true
    rules: [{ check: firstDay = null or lastDay >= firstDay, message: 结束日期不能早于开始日期 }]
  - { key: cover, label: 工作交接人, type: person, hint: 假期批准后会收到通知 }
  - { key: diagnosis, label: 病情说明, type: text, showWhen: kind = "病假", hint: 只有人事专员能看到 }
  - { key: reason, label: 事由, type: longText }
statuses:
  - { key: draft, name: 申请, kind: start }
  - key: manager
    name: 直接上级审批
    handlers: { managerOf: starter }
    nobody: { leaderOf: starter.department, except: { starter: true } }
    hide: [diagnosis]
    deadline: { after: { workingDays: 2 } }
  - { key: byDays, name: 是否超过 3 天, kind: auto }
  - key: head
    name: 部门负责人审批
    handlers: { headOf: starter.department, except: { starter: true } }
    nobody: skip
    skipRepeat: true
    hide: [diagnosis]
  - { key: long, name: 是否超过 10 天, kind: auto }
  - key: leader
    name: 分管领导审批
    handlers: { leaderOf: starter.department, except: { starter: true } }
    nobody: skip
    skipRepeat: true
    hide: [diagnosis]
  - key: record
    name: 人事备案
    handlers: { role: 人事, within: starter.company }
    deadline: { after: { workingDays: 3 }, then: { disposal: recorded } }
  - key: approved
    name: 已准假
    kind: end
    outcome: approved
    distribute: { main: { starter: true }, copy: { field: cover } }
    hide: [diagnosis]
  - { key: rejected, name: 不予批准, kind: end, outcome: rejected, archive: false, distribute: { main: { starter: true } } }
disposals:
  - { key: submit, name: 提交, from: draft, to: manager }
  - { key: agree, name: 同意, from: manager, to: byDays }
  - { key: reject, name: 不同意, from: manager, to: rejected, against: true, requireOpinion: true }
  - { key: overThree, name: 超过 3 天, from: byDays, to: head, when: days > 3 }
  - { key: short, name: 3 天以内, from: byDays, to: record }
  - { key: headAgree, name: 同意, from: head, to: long }
  - { key: headReject, name: 不同意, from: head, to: rejected, against: true, requireOpinion: true }
  - { key: overTen, name: 超过 10 天, from: long, to: leader, when: days > 10 }
  - { key: withinTen, name: 10 天以内, from: long, to: record }
  - { key: leaderAgree, name: 同意, from: leader, to: record }
  - { key: leaderReject, name: 不同意, from: leader, to: rejected, against: true, requireOpinion: true }
  - { key: recorded, name: 已备案, from: record, to: approved, hint: 假期已获批准；3 个工作日内未处理的，自动备案 }
