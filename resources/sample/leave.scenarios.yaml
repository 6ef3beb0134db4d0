format: liuzhuan.scenarios/1
directory: people.csv
flows: [flows/leave.flow.yaml]
admins: [admin]
scenarios:
  - name: three days need only the manager, and are recorded by themselves if nobody does it
    clock: 2026-07-06T09:00:00+08:00
    steps:
      - { actor: zhuting, action: start, flow: leave, title: 年休假, disposal: submit, fields: { days: 3, firstDay: "2026-07-20", lastDay: "2026-07-22", cover: guoxiaofeng } }
      - { actor: majun, action: send, disposal: agree }
      - expect: { todo: [gaoyuan@record] }
      - clock: 2026-07-09T09:01:00+08:00
      - expect: { state: completed, outcome: approved, mail: ["zhuting:main", "guoxiaofeng:copy"] }

  - name: a long leave climbs to the head and the leader
    steps:
      - { actor: zhuting, action: start, flow: leave, title: 年休假, disposal: submit, fields: { days: 11, firstDay: "2026-08-03", lastDay: "2026-08-17" } }
      - { actor: majun, action: send, disposal: agree }
      - { actor: zhangwei, action: send, disposal: headAgree }
      - expect: { todo: [liuminghui@leader] }

  - name: a manager who is also the head is asked once
    steps:
      - { actor: weidong, action: start, flow: leave, title: 事假, disposal: submit, fields: { kind: 事假, days: 5, firstDay: "2026-08-03", lastDay: "2026-08-07" } }
      - { actor: sucheng, action: send, disposal: agree }
      - expect: { todo: [yuhui@record] }

  - name: impossible dates and lengths are refused
    steps:
      - { actor: luodan, action: start, flow: leave, title: 年休假, fields: { days: 1, firstDay: "2026-08-03", lastDay: "2026-08-03" } }
      - { actor: luodan, action: send, disposal: submit, fields: { lastDay: "2026-08-02" }, refused: true }
      - { actor: luodan, action: send, disposal: submit, fields: { days: 0.3 }, refused: true }
      - { actor: luodan, action: send, disposal: submit, fields: { days: 16 }, refused: true }
      - { actor: luodan, action: send, disposal: submit, fields: { days: 0.5 } }
      - expect: { todo: [yangfan@manager] }
