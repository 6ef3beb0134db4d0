format: liuzhuan.scenarios/1
directory: ../people.csv
flows: [routing.flow.yaml]
admins: [root]
scenarios:
  - name: only permitted starters start, once for a business key until it is voided
    steps:
      - { actor: chief, action: start, flow: routing, refused: not-a-starter }
      - { actor: leaver, action: start, flow: routing, refused: inactive }
      - { actor: cashier, action: start, flow: routing, secrecy: 1, refused: no-clearance }
      - { actor: clerk, action: start, flow: routing, businessKey: K1 }
      - { actor: lawyer, action: start, flow: routing, businessKey: K1, refused: business-key-taken }
      - { actor: clerk, action: void }
      - { actor: lawyer, action: start, flow: routing, businessKey: K1 }

  - name: a field names the handler, and another rule stands in for one who has left
    steps:
      - { actor: clerk, action: start, flow: routing, fields: { owner: lawyer }, disposal: toField }
      - expect: { todo: [lawyer@byField] }
      - { actor: clerk, action: start, flow: routing, fields: { owner: leaver }, disposal: toField }
      - expect: { todo: [chief@byField] }

  - name: rules unite, except takes away, and limits narrow
    steps:
      - { actor: clerk, action: start, flow: routing, disposal: toOthers }
      - expect: { todo: [cashier@others, lawHead@others, netHead@others, hrHead@others] }
      - { actor: clerk, action: start, flow: routing, disposal: toPeers }
      - expect: { todo: [netHead@others] }
      - { actor: clerk, action: start, flow: routing, disposal: toOthers, to: [], refused: empty-choice }

  - name: the second to send is told who handled it, and handledBy goes back to them
    steps:
      - { actor: clerk, action: start, flow: routing, disposal: toOthers }
      - { actor: lawHead, action: send, disposal: othersOk }
      - { actor: lawHead, action: withdraw }
      - { actor: netHead, action: send, disposal: othersOk }
      - { actor: lawHead, action: send, disposal: othersOk, refused: already-handled }
      - { actor: intern, action: send, disposal: othersOk, refused: not-holder }
      - { actor: chief, action: send, disposal: back }
      - expect: { todo: [netHead@others] }

  - name: skipped statuses are no return targets, and a return is never skipped
    steps:
      - { actor: clerk, action: start, flow: routing, disposal: toMissing }
      - { actor: chief, action: return, status: missing, refused: not-a-return-target }
      - { actor: clerk, action: start, flow: routing, disposal: toBoss }
      - { actor: finHead, action: send, disposal: bossOk }
      - expect: { todo: [chief@final] }
      - { actor: chief, action: return, status: again, refused: not-a-return-target }
      - { actor: chief, action: return, status: boss }
      - expect: { todo: [finHead@boss], doing: [clerk, chief] }

  - name: a return goes to the candidates when whoever sent has left
    steps:
      - { actor: clerk, action: start, flow: routing, disposal: toOthers, to: [lawHead] }
      - { actor: lawHead, action: send, disposal: othersOk }
      - person: { id: lawHead, active: false }
      - { actor: chief, action: return, status: others }
      - expect: { todo: [cashier@others, netHead@others, hrHead@others] }

  - name: what a status forbids only an admin may do
    steps:
      - { actor: clerk, action: start, flow: routing, disposal: toLocked, to: [finHead], refused: choice-forbidden }
      - { actor: clerk, action: start, flow: routing, disposal: toLocked }
      - { actor: clerk, action: withdraw, refused: forbidden }
      - { actor: finHead, action: transfer, to: [lawyer], refused: forbidden }
      - { actor: finHead, action: delegate, to: [lawyer], refused: forbidden }
      - { actor: finHead, action: addSigner, to: [lawyer], refused: forbidden }
      - { actor: clerk, action: removeSigner, to: [hrHead], refused: forbidden }
      - { actor: finHead, action: return, status: draft, direct: true, refused: forbidden }
      - { actor: finHead, action: send, disposal: lockedOk }
      - { actor: finHead, action: withdraw, refused: forbidden }
      - { actor: root, action: removeSigner, to: [hrHead] }
      - { actor: root, action: transfer, from: lawHead, to: [lawyer] }
      - expect: { todo: [lawyer@locked, netHead@locked] }

  - name: a disposal is taken only while its condition holds, and by those it allows
    steps:
      - { actor: engineer, action: start, flow: routing }
      - { actor: engineer, action: send, disposal: small, refused: condition-error }
      - { actor: engineer, action: send, disposal: small, fields: { amount: 0.31 }, refused: disposal-unavailable }
      - { actor: engineer, action: send, disposal: own, refused: disposal-not-allowed }
      - { actor: engineer, action: send, disposal: financeOnly, refused: disposal-unavailable }
      - expect: { fields: { amount: null }, log: ["engineer:start"] }
      - { actor: engineer, action: send, disposal: small, fields: { amount: "0.30" } }
      - { actor: clerk, action: start, flow: routing, disposal: financeOnly }
      - { actor: lawHead, action: start, flow: routing, disposal: own }
      - expect: { state: completed, outcome: done, fields: { note: lawHead } }

  - name: a direct return watches what a routing field was worked out from
    steps:
      - { actor: clerk, action: start, flow: routing, fields: { amount: 50 }, disposal: toGrade }
      - expect: { todo: [finHead@boss], fields: { level: low } }
      - { actor: finHead, action: return, status: draft, direct: true }
      - { actor: clerk, action: send, fields: { amount: 5000 }, refused: routing-changed }
      - { actor: clerk, action: send, fields: { note: 已补充 } }
      - { actor: clerk, action: withdraw, refused: too-late }
      - expect: { todo: [finHead@boss] }
      - { actor: finHead, action: return, status: draft, direct: true, fields: { amount: 5000 } }
      - { actor: clerk, action: send, refused: routing-changed }

  - name: a call waits for its answer, which sets only what it may, and keeps the sender's choice
    steps:
      - { actor: clerk, action: start, flow: routing, disposal: toAsk, to: [netHead] }
      - expect: { state: running, todo: [] }
      - { actor: clerk, action: withdraw, refused: too-late }
      - { answer: credit, fields: { amount: 1 }, refused: field-not-editable }
      - { answer: credit, fields: { verdict: good } }
      - expect: { todo: [netHead@others], log: ["clerk:start", "system:answer"] }

  - name: an automatic loop may count, but not for ever
    steps:
      - {
          actor: clerk,
          action: start,
          flow: routing,
          fields: { amount: 5000 },
          disposal: toSpin,
          refused: automatic-loop,
        }
      - { actor: clerk, action: start, flow: routing, fields: { amount: 20 }, disposal: toSpin }
      - expect: { todo: [chief@final], fields: { rounds: 20 } }

  - name: a proxy acts during the window, but not their own proxy, nor on what they started
    clock: 2026-03-01T09:00:00+08:00
    steps:
      - proxy: { person: finHead, proxy: cashier, from: 2026-03-02T00:00:00+08:00, to: 2026-03-05T00:00:00+08:00 }
      - proxy: { person: cashier, proxy: intern, from: 2026-03-02T00:00:00+08:00, to: 2026-03-05T00:00:00+08:00 }
      - { actor: clerk, action: start, flow: routing, disposal: toBoss }
      - { actor: cashier, action: send, disposal: bossOk, refused: not-holder }
      - clock: 2026-03-03T09:00:00+08:00
      - { actor: intern, action: send, disposal: bossOk, refused: not-holder }
      - { actor: cashier, action: send, disposal: bossOk }
      - { actor: cashier, action: withdraw }
      - expect: { todo: [finHead@boss] }
      - { actor: cashier, action: start, flow: routing, disposal: toBoss }
      - { actor: cashier, action: send, disposal: bossOk, refused: starter-excluded }

  - name: a holder amends the heading, and only an admin lowers secrecy
    steps:
      - { actor: clerk, action: start, flow: routing, title: 旧, disposal: toOthers, to: [lawHead, hrHead] }
      - { actor: clerk, action: amend, title: 新, refused: not-holder }
      - { actor: lawHead, action: send, disposal: othersOk, title: 新, refused: unexpected-key }
      - { actor: lawHead, action: amend, secrecy: 2, refused: holder-not-cleared }
      - { actor: root, action: removeSigner, to: [hrHead] }
      - { actor: lawHead, action: amend, title: 新, urgency: critical, secrecy: 2 }
      - { actor: lawHead, action: amend, secrecy: 1, refused: admin-only }
      - { actor: root, action: amend, secrecy: 1 }
      - expect: { title: 新, urgency: critical, secrecy: 1 }

  - name: a stale edit is refused by field, and files are add-only after the start
    steps:
      - { actor: clerk, action: start, flow: routing, attachments: [{ name: 草稿.docx }, { name: 旧.pdf }] }
      - { actor: clerk, action: save, fields: { note: 甲 }, seen: 1 }
      - { actor: clerk, action: save, fields: { note: 乙 }, seen: 1, refused: field-changed }
      - { actor: clerk, action: save, fields: { amount: 5 }, seen: 1, attachments: [{ remove: 旧.pdf }] }
      - { actor: clerk, action: send, disposal: toBoss, attachments: [{ name: 正文.docx, replaces: 草稿.docx }] }
      - { actor: clerk, action: withdraw, fields: { note: 丙 }, refused: unexpected-key }
      - { actor: finHead, action: save, attachments: [{ remove: 正文.docx }], refused: attachment-locked }
      - { actor: finHead, action: save, attachments: [{ name: 批注.txt }] }
      - expect: { attachments: [正文.docx, 批注.txt], fields: { note: 甲, amount: 5 } }

  - name: a reader who has left holds nobody up
    steps:
      - { actor: clerk, action: start, flow: routing }
      - { actor: clerk, action: circulate, to: [lawyer, engineer], wait: true }
      - { actor: lawyer, action: read, opinion: 已阅 }
      - { actor: clerk, action: send, disposal: toBoss, refused: awaiting-readers }
      - person: { id: engineer, active: false }
      - { actor: clerk, action: send, disposal: toBoss }
