format: liuzhuan.scenarios/1
directory: ../people.csv
flows: [files.flow.yaml]
admins: [root]
scenarios:
  - name: a status says which kinds of file it needs, may change and must not see
    steps:
      - { actor: clerk, action: start, flow: files, attachments: [{ name: 票.pdf, kind: 发票 }, { name: 说明.txt }] }
      - { actor: clerk, action: send, disposal: submit, refused: attachment-required }
      - { actor: clerk, action: send, disposal: submit, attachments: [{ name: 稿.docx, kind: 正文 }] }
      - { actor: finHead, action: save, attachments: [{ remove: 票.pdf }], refused: attachment-locked }
      - { actor: finHead, action: save, attachments: [{ rename: 说明.txt, name: x }], refused: attachment-locked }
      - { actor: finHead, action: save, attachments: [{ name: 票2.pdf, kind: 发票 }], refused: unknown-kind }
      - { actor: finHead, action: save, attachments: [{ name: 改稿.docx, replaces: 稿.docx }] }
      - { actor: finHead, action: save, attachments: [{ rename: 改稿.docx, name: 定稿.docx }] }
      - { actor: root, action: edit, fields: { amount: 5 }, attachments: [{ remove: 说明.txt }] }
      - { actor: finHead, action: edit, fields: { amount: 6 }, refused: admin-only }
      - expect: { attachments: [票.pdf, 定稿.docx], fields: { amount: 5 } }

  - name: a migration keeps the votes and the way back
    steps:
      - { actor: clerk, action: start, flow: files, disposal: submit, attachments: [{ name: 稿, kind: 正文 }] }
      - { actor: finHead, action: send, disposal: reviewed, to: [lawHead, netHead] }
      - { actor: lawHead, action: send, disposal: signed }
      - { actor: root, action: migrate, refused: cannot-migrate }
      - publish: files-2.flow.yaml
      - { actor: root, action: migrate, refused: cannot-migrate }
      - { actor: root, action: migrate, statuses: { sign: approve }, refused: cannot-migrate }
      - { actor: root, action: migrate, statuses: { review: check, sign: countersign } }
      - expect: { todo: [netHead@countersign], fields: { copies: 2 } }
      - { actor: lawHead, action: withdraw, refused: too-late }
      - { actor: netHead, action: send, disposal: signed }
      - { actor: chief, action: return, status: check }
      - expect: { todo: [finHead@check] }

  - name: an extended deadline waits, and a wrongly ended document is reopened with its number
    clock: 2026-03-02T09:00:00+08:00
    steps:
      - { actor: clerk, action: start, flow: files, disposal: submit, attachments: [{ name: 稿, kind: 正文 }] }
      - { actor: root, action: extend, until: 1772438400000, refused: no-deadline }
      - { actor: finHead, action: send, disposal: reviewed, to: [lawHead] }
      - { actor: root, action: extend, until: 1772438400000 }
      - clock: 2026-03-02T15:59:00+08:00
      - expect: { todo: [lawHead@sign] }
      - clock: 2026-03-02T16:00:00+08:00
      - { actor: root, action: reopen, status: review, refused: not-ended }
      - { actor: secretary, action: send, disposal: filed }
      - { actor: root, action: reopen, status: register }
      - expect: { state: running, outcome: null, todo: [secretary@register], documentNumber: 函〔2026〕1号 }

  - name: a leaver's seats and starter's rights go to one person
    steps:
      - { actor: clerk, action: start, flow: files, disposal: submit, attachments: [{ name: 稿, kind: 正文 }] }
      - { actor: finHead, action: send, disposal: reviewed, to: [lawHead, netHead] }
      - person: { id: clerk, active: false }
      - { actor: root, action: handover, from: lawHead, to: [netHead], refused: has-seat }
      - { actor: root, action: handover, from: intern, to: [lawyer], refused: no-seat }
      - { actor: root, action: handover, from: lawHead, to: [lawyer] }
      - { actor: root, action: handover, from: clerk, to: [cashier] }
      - { actor: lawyer, action: return, status: draft }
      - expect: { todo: [cashier@draft] }
      - { actor: cashier, action: void }
