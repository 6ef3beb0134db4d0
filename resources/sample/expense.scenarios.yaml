format: liuzhuan.scenarios/1
directory: people.csv
flows: [flows/expense.flow.yaml]
admins: [admin]
scenarios:
  - name: a claim of exactly 5,000 stays in its branch and needs no leader
    steps:
      - actor: xiaoran
        action: start
        flow: expense
        title: 巡检费用
        disposal: submit
        fields: { reason: 基站巡检, advance: 1000, items: [{ item: 租车, cost: 4999.7 }, { item: 过路费, cost: 0.1 }, { item: 停车, cost: 0.2 }] }
      - expect: { todo: [pengfei@review], fields: { total: 5000, payable: 4000 } }
      - { actor: pengfei, action: send, disposal: agree }
      - expect: { todo: [yuanlin@audit] }
      - { actor: yuanlin, action: send, disposal: audited, refused: true }
      - { actor: yuanlin, action: send, disposal: audited, fields: { voucher: 记-0012 } }
      - { actor: dengjia, action: send, disposal: settle }
      - expect: { state: completed, outcome: paid, mail: ["xiaoran:copy"] }

  - name: one fen more goes to the leader over the department
    steps:
      - { actor: xiaoran, action: start, flow: expense, title: 巡检费用, disposal: submit, fields: { reason: 基站巡检, items: [{ item: 租车, cost: 5000 }, { item: 停车, cost: 0.01 }] } }
      - { actor: pengfei, action: send, disposal: agree }
      - expect: { todo: [hanmei@leader] }

  - name: a cost that another department bears goes to the leader over that one
    steps:
      - { actor: zhuting, action: start, flow: expense, title: 培训费, disposal: submit, fields: { reason: 合规培训, costDepartment: "103", items: [{ item: 培训费, cost: 60000 }] } }
      - { actor: zhangwei, action: send, disposal: agree }
      - expect: { todo: [zhaolihua@leader] }
      - { actor: zhaolihua, action: send, disposal: approve }
      - expect: { todo: [chenjianguo@general] }

  - name: a head's own claim goes to their leader, who is not asked twice
    steps:
      - { actor: pengfei, action: start, flow: expense, title: 会议费, disposal: submit, fields: { reason: 参加会议, items: [{ item: 会务费, cost: 8000 }] } }
      - expect: { todo: [hanmei@review] }
      - { actor: hanmei, action: send, disposal: agree }
      - expect: { todo: [yuanlin@audit] }

  - name: an accountant does not audit their own claim
    steps:
      - { actor: yeqing, action: start, flow: expense, title: 办公用品, disposal: submit, fields: { reason: 购买凭证封面, items: [{ item: 封面, cost: 80 }] } }
      - { actor: duhai, action: send, disposal: agree }
      - expect: { todo: [duhai@audit] }

  - name: the form's rules hold in the engine
    steps:
      - { actor: weidong, action: start, flow: expense, title: 差旅费, fields: { reason: 抢修, items: [{ item: 住宿, cost: 300 }] } }
      - { actor: weidong, action: send, disposal: submit, fields: { items: [{ item: 住宿, cost: -300 }] }, refused: true }
      - { actor: weidong, action: send, disposal: submit, fields: { advance: 300.01 }, refused: true }
      - { actor: weidong, action: send, disposal: submit, fields: { category: 差旅 }, refused: true }
      - { actor: weidong, action: send, disposal: submit, fields: { category: 差旅, destination: 云岭镇 } }
      - expect: { todo: [sucheng@review] }
