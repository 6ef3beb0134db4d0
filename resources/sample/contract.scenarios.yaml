format: liuzhuan.scenarios/1
directory: people.csv
flows: [flows/contract.flow.yaml, flows/consultation.flow.yaml]
admins: [admin]
series:
  - { key: 合同, pattern: "HT-{year}-{number:4}" }
scenarios:
  - name: a large works contract is examined three ways, voted on, and signed by the leader before the general manager
    clock: 2026-07-06T09:00:00+08:00
    steps:
      - actor: guoxiaofeng
        action: start
        flow: contract
        title: 光缆扩容工程合同
        disposal: submit
        fields: { counterparty: 远通公司, kind: 工程, amount: 500000, summary: 敷设光缆, payments: [{ milestone: 开工, share: 30 }, { milestone: 验收, share: 70 }] }
      - { actor: zhangwei, action: send, disposal: toExamine }
      - expect: { todo: [huanglei@legal, linxue@legal, sunli@finance, liangchen@technical] }
      - { actor: sunli, action: send, disposal: financeDone, fields: { findings: 预算已落实 } }
      - { actor: linxue, action: send, disposal: legalDone, fields: { findings: 条款合法 } }
      - { actor: liangchen, action: send, disposal: technicalDone, fields: { findings: 方案可行 } }
      - expect: { todo: [sunli@committee, huanglei@committee, zhangwei@committee], fields: { findings: "预算已落实\n条款合法\n方案可行" } }
      - { actor: zhangwei, action: send, disposal: voteFor }
      - { actor: sunli, action: send, disposal: voteFor }
      - expect: { todo: [liuminghui@leader] }
      - { actor: liuminghui, action: send, disposal: endorse }
      - { actor: chenjianguo, action: send, disposal: approve }
      - { actor: lijing, action: send, disposal: sealed }
      - expect: { state: completed, outcome: signed, mail: ["guoxiaofeng:main", "sunli:copy"] }

  - name: a small contract of a branch skips the vote
    clock: 2026-07-06T09:00:00+08:00
    steps:
      - { actor: tianyu, action: start, flow: contract, title: 营业厅租赁合同, disposal: submit, fields: { counterparty: 滨江置业, kind: 租赁, amount: 499999.99, summary: 续租一年 } }
      - { actor: hanmei, action: send, disposal: toExamine }
      - { actor: linxue, action: send, disposal: legalDone, fields: { findings: 无异议 } }
      - { actor: caoyang, action: send, disposal: financeDone, fields: { findings: 无异议 } }
      - { actor: tangzhiqiang, action: send, disposal: endorse }
      - expect: { todo: [dongxin@seal], documentNumber: HT-2026-0001 }

  - name: payments must add up to the whole
    steps:
      - { actor: luodan, action: start, flow: contract, title: 广告合同, fields: { counterparty: 某传媒, amount: 1000, summary: 投放广告, payments: [{ milestone: 签约, share: 90 }] } }
      - { actor: luodan, action: send, disposal: submit, refused: true }
      - { actor: luodan, action: send, disposal: submit, fields: { payments: [{ milestone: 签约, share: 100 }] } }
      - expect: { todo: [yangfan@review] }
