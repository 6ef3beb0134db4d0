format: liuzhuan.scenarios/1
directory: ../people.csv
flows: [timed.flow.yaml]
admins: [root]
scenarios:
  - name: a deadline decides in the name of whoever sent it there, later by the time it was suspended
    clock: 2026-03-02T09:00:00+08:00
    steps:
      - { actor: engineer, action: start, flow: timed, disposal: toLapse }
      - clock: 2026-03-02T10:00:00+08:00
      - { actor: engineer, action: resend }
      - { actor: root, action: suspend }
      - clock: 2026-03-02T15:00:00+08:00
      - { actor: root, action: resume }
      - clock: 2026-03-02T15:59:00+08:00
      - expect: { todo: [finHead@lapse] }
      - clock: 2026-03-02T16:00:00+08:00
      - expect: { todo: [netHead@after] }
      - { actor: engineer, action: withdraw, refused: too-late }

  - name: a deadline transfers, and dies with its visit
    clock: 2026-03-02T09:00:00+08:00
    steps:
      - { actor: clerk, action: start, flow: timed, disposal: toEscalate }
      - { actor: clerk, action: withdraw }
      - clock: 2026-03-02T12:00:00+08:00
      - expect: { todo: [clerk@draft] }
      - { actor: clerk, action: send, disposal: toEscalate }
      - clock: 2026-03-02T14:00:00+08:00
      - expect: { todo: [chief@escalate] }

  - name: a deadline that transfers a vote does not shrink it
    clock: 2026-03-02T09:00:00+08:00
    steps:
      - { actor: clerk, action: start, flow: timed, disposal: toBallot }
      - { actor: finHead, action: send, disposal: aye }
      - clock: 2026-03-02T12:00:00+08:00
      - { actor: chief, action: send, disposal: aye }
      - expect: { state: running, todo: [netHead@ballot, hrHead@ballot] }

  - name: a date field sets the deadline, with reminders before and after, and moves it when edited
    clock: 2026-03-02T09:00:00+08:00
    steps:
      - { actor: clerk, action: start, flow: timed, fields: { due: "2026-03-03" }, disposal: toDated }
      - { actor: finHead, action: save, fields: { due: "2026-03-10" } }
      - clock: 2026-03-10T22:59:00+08:00
      - expect: { mail: [] }
      - clock: 2026-03-10T23:00:00+08:00
      - expect: { mail: ["finHead:reminder"] }
      - clock: 2026-03-11T00:00:00+08:00
      - expect: { mail: ["finHead:reminder", "finHead:reminder"] }
      - { actor: finHead, action: read }
      - clock: 2026-04-01T00:00:00+08:00
      - expect: { mail: ["finHead:reminder"] }

  - name: raising the urgency shortens the deadline
    clock: 2026-03-02T09:00:00+08:00
    steps:
      - { actor: clerk, action: start, flow: timed, disposal: toDated }
      - { actor: root, action: amend, urgency: critical }
      - clock: 2026-03-02T13:00:00+08:00
      - expect: { mail: ["finHead:reminder", "finHead:reminder"] }
