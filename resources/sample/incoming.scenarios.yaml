format: liuzhuan.scenarios/1
directory: people.csv
flows: [flows/incoming.flow.yaml, flows/outgoing.flow.yaml]
admins: [admin]
series:
  - { key: 收文, pattern: "{company}收〔{year}〕{number:4}号", perCompany: true }
scenarios:
  - name: the lead waits for the assistant, then answers with a 发文
    clock: 2026-07-06T09:00:00+08:00
    steps:
      - { actor: lijing, action: start, flow: incoming, title: 关于报送网络安全情况的函, disposal: submit, fields: { source: 省通信管理局 } }
      - expect: { todo: [wangfang@propose], documentNumber: 江通收〔2026〕0001号 }
      - { actor: wangfang, action: send, disposal: toInstruct, to: [liuminghui], fields: { proposal: 请网络部主办 } }
      - { actor: liuminghui, action: send, disposal: assign, to: [zhangwei], assist: [liangchen], inform: [huanglei], opinion: 按期报送 }
      - expect: { mail: ["huanglei:inform"] }
      - { actor: zhangwei, action: send, disposal: answer, refused: true }
      - { actor: liangchen, action: reply, opinion: 系统清单已提供 }
      - { actor: zhangwei, action: send, disposal: answer, fields: { result: 自查未发现隐患 } }
      - expect: { state: completed, outcome: handedOff, todo: [zhangwei@draft] }
      # The reply's required text came with the hand-off.
      - { actor: zhangwei, action: send, disposal: submit, fields: { mainTo: ["company:1"] } }
      - expect: { todo: [zhangwei@review] }

  - name: a critical document is due in four hours, with a reminder two hours before
    clock: 2026-07-06T09:00:00+08:00
    steps:
      - { actor: dongxin, action: start, flow: incoming, title: 暴雨红色预警, urgency: critical, disposal: submit, fields: { source: 市防汛指挥部 } }
      - { actor: fengyan, action: send, disposal: toInstruct, to: [hanmei], fields: { proposal: 请立即部署 } }
      - clock: 2026-07-06T10:59:00+08:00
      - expect: { mail: [] }
      - clock: 2026-07-06T11:01:00+08:00
      - expect: { mail: ["hanmei:reminder"] }
      - clock: 2026-07-06T13:01:00+08:00
      - expect: { mail: ["hanmei:reminder", "hanmei:reminder"] }

  - name: the date in the document sets the deadline
    clock: 2026-07-06T09:00:00+08:00
    steps:
      - { actor: lijing, action: start, flow: incoming, title: 关于报送统计表的通知, disposal: submit, fields: { source: 省统计局, dueDate: "2026-07-09" } }
      - { actor: wangfang, action: send, disposal: toInstruct, to: [zhaolihua], fields: { proposal: 请财务部办理 } }
      - { actor: zhaolihua, action: send, disposal: assign, to: [sunli], opinion: 同意 }
      - clock: 2026-07-08T18:00:00+08:00
      - expect: { mail: [] }
      - clock: 2026-07-09T09:00:00+08:00
      - expect: { mail: ["sunli:reminder"] }

  - name: departments work apart, and their reports are merged
    steps:
      - { actor: lijing, action: start, flow: incoming, title: 关于年度自查的通知, disposal: submit, fields: { source: 集团公司 } }
      - { actor: wangfang, action: send, disposal: toInstruct, to: [chenjianguo], fields: { proposal: 请各部门自查 } }
      - { actor: chenjianguo, action: send, disposal: assignEach, to: [sunli, xumin], opinion: 分头办理 }
      - { actor: xumin, action: send, disposal: report, fields: { result: 用工合规 } }
      - { actor: sunli, action: send, disposal: report, fields: { result: 账实相符 } }
      - expect: { todo: [wangfang@summarise], fields: { result: "用工合规\n账实相符" } }
