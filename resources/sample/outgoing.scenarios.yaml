format: liuzhuan.scenarios/1
directory: people.csv
flows: [flows/outgoing.flow.yaml, flows/incoming.flow.yaml]
admins: [admin]
series:
  - { key: 发文, pattern: "{company}〔{year}〕{number}号", perCompany: true, starts: [{ year: 2026, company: "company:1", number: 138 }] }
scenarios:
  - name: head office issues 138号, and each branch's clerk finds it as a 收文
    clock: 2026-07-06T09:00:00+08:00
    steps:
      - { actor: zhuting, action: start, flow: outgoing, title: 关于汛期通信保障的通知, disposal: submit, fields: { body: 初稿, mainTo: ["company:2", "company:3"], copyPeople: [yangfan] } }
      - { actor: zhangwei, action: send, disposal: toCountersign, to: [sunli, huanglei] }
      - { actor: sunli, action: send, disposal: agree }
      - expect: { todo: [huanglei@countersign] }
      - { actor: huanglei, action: send, disposal: agree }
      - { actor: wangfang, action: send, disposal: toLeaders, fields: { body: 定稿 } }
      - expect: { todo: [liuminghui@leaders] }
      - { actor: liuminghui, action: send, disposal: endorse }
      - { actor: zhaolihua, action: send, disposal: endorse }
      - expect: { todo: [chenjianguo@sign, liuminghui@sign] }
      - { actor: chenjianguo, action: send, disposal: approve }
      - expect: { todo: [lijing@register], documentNumber: 江通〔2026〕138号 }
      - { actor: lijing, action: send, disposal: issue }
      - expect:
          state: completed
          todo: [dongxin@receive, yuhui@receive]
          mail: ["dongxin:main", "yuhui:main", "yangfan:copy", "zhuting:copy"]
      - { actor: dongxin, action: send, disposal: submit }
      - expect: { todo: [fengyan@propose, yuhui@receive] }

  - name: a branch uses the same flow with its own people and its own numbers
    clock: 2026-07-06T09:00:00+08:00
    steps:
      - { actor: xiaoran, action: start, flow: outgoing, title: 关于追加预算的请示, fields: { kind: 请示, body: 正文, mainTo: ["company:1", "company:3"] } }
      - { actor: xiaoran, action: send, disposal: submit, refused: true }
      - { actor: xiaoran, action: send, disposal: submit, fields: { mainTo: ["company:1"] } }
      - { actor: pengfei, action: send, disposal: toCheck }
      - { actor: fengyan, action: send, disposal: toSign }
      - { actor: tangzhiqiang, action: send, disposal: approve }
      - expect: { todo: [dongxin@register], documentNumber: 江通滨〔2026〕1号 }

  - name: one objection ends the countersign
    steps:
      - { actor: luodan, action: start, flow: outgoing, title: 关于促销的通知, disposal: submit, fields: { body: 正文, mainTo: ["company:2"] } }
      - { actor: yangfan, action: send, disposal: toCountersign, to: [sunli, huanglei] }
      - { actor: huanglei, action: send, disposal: object, opinion: 抽奖金额超过法定上限 }
      - expect: { todo: [yangfan@review] }
