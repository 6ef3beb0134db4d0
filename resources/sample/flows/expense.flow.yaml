format: liuzhuan.flow/1
key: expense
name: 报销
description: 差旅、办公、招待和培训费用的报销。合计超过 5,000 元须经分管领导审批，超过 50,000 元还须总经理审批。
matterCode: CW-01
attachmentKinds: [发票, 其他凭证]
fields:
  - { key: category, label: 费用类别, type: choice, options: [办公, 差旅, 招待, 培训], default: 办公, required: true, section: 报销事由 }
  - { key: costDepartment, label: 费用承担部门, type: department, hint: 由本部门承担的不必填写, section: 报销事由 }
  - { key: destination, label: 出差地点, type: text, required: true, showWhen: category = "差旅", section: 报销事由 }
  - key: guests
    label: 招待人数
    type: number
    required: true
    showWhen: category = "招待"
    rules: [{ check: guests >= 1, message: 招待人数至少为 1 人 }]
    section: 报销事由
  - { key: reason, label: 事由, type: longText, required: true, section: 报销事由 }
  - key: items
    label: 费用明细
    type: table
    required: true
    section: 费用
    columns:
      - { key: item, label: 项目, type: text, required: true }
      - { key: spentOn, label: 发生日期, type: date }
      - { key: invoices, label: 票据张数, type: number, default: 1 }
      - key: cost
        label: 金额
        type: money
        required: true
        rules: [{ check: cost > 0, message: 金额须大于 0 }]
  - { key: total, label: 合计, type: money, formula: sum(items.cost), section: 费用 }
  - key: advance
    label: 冲抵借款
    type: money
    default: 0
    rules: [{ check: advance >= 0 and (total = null or advance <= total), message: 冲抵借款不能为负，也不能超过合计 }]
    section: 费用
  - { key: payable, label: 应付金额, type: money, formula: if advance = null then total else total - advance, section: 费用 }
  - { key: account, label: 收款账号, type: text, hint: 只有财务人员能看到；不填则付至工资卡, section: 付款 }
  - { key: voucher, label: 凭证号, type: text, hint: 由会计填写, section: 付款 }
statuses:
  - { key: draft, name: 填报, kind: start }
  - key: review
    name: 部门审核
    handlers: { headOf: starter.department, except: { starter: true } }
    nobody: { leaderOf: starter.department, except: { starter: true } }
    hide: [account]
    deadline: { after: { workingDays: 3 } }
  - { key: byAmount, name: 按金额分级, kind: auto }
  - key: leader
    name: 分管领导审批
    handlers: { leaderOf: { field: costDepartment }, except: { starter: true } }
    nobody: { leaderOf: starter.department, except: { starter: true } }
    skipRepeat: true
    hide: [account]
  - { key: large, name: 是否大额, kind: auto }
  - key: general
    name: 总经理审批
    handlers: { headOf: starter.company, except: { starter: true } }
    nobody: skip
    skipRepeat: true
    hide: [account]
  - key: audit
    name: 财务审核
    handlers: { role: 会计, within: starter.company, except: { starter: true } }
    nobody: { role: 财务负责人, within: starter.company }
    require: [voucher]
  - key: pay
    name: 出纳付款
    handlers: { role: 出纳, within: starter.company, except: { starter: true } }
    nobody: { role: 财务负责人, within: starter.company }
    forbid: [transfer, delegate]
  - { key: paid, name: 已付款, kind: end, outcome: paid, filing: { class: 会计凭证 }, distribute: { copy: { starter: true } } }
  - { key: rejected, name: 不予报销, kind: end, outcome: rejected, archive: false, distribute: { copy: { starter: true } } }
disposals:
  - { key: submit, name: 提交, from: draft, to: review, hint: 请附上发票。部门负责人本人的报销由分管领导审核 }
  - { key: agree, name: 同意, from: review, to: byAmount, hint: 确认费用真实，且在部门预算之内 }
  - { key: reject, name: 不予报销, from: review, to: rejected, against: true, requireOpinion: true, hint: 只需修改的，请回退给填报人 }
  - key: overLimit
    name: 超过 5,000 元
    from: byAmount
    to: leader
    when: total > 5000 and not(list contains(wf.starter.roles, "公司领导"))
  - { key: withinLimit, name: 其余, from: byAmount, to: large }
  - { key: approve, name: 批准, from: leader, to: large }
  - { key: leaderReject, name: 不予报销, from: leader, to: rejected, against: true, requireOpinion: true }
  - { key: overLarge, name: "超过 50,000 元", from: large, to: general, when: total > 50000 }
  - { key: ordinary, name: 其余, from: large, to: audit }
  - { key: generalApprove, name: 批准, from: general, to: audit }
  - { key: generalReject, name: 不予报销, from: general, to: rejected, against: true, requireOpinion: true }
  - { key: audited, name: 审核通过, from: audit, to: pay, hint: 核对票据，并填写凭证号 }
  - { key: settle, name: 已付款, from: pay, to: paid, hint: 付款后将通知报销人 }
