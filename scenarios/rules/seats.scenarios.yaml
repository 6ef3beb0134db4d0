format: liuzhuan.scenarios/1
directory: ../people.csv
flows: [panel.flow.yaml, ../flows/committee.flow.yaml, ../flows/incoming.flow.yaml, ../flows/outgoing.flow.yaml]
admins: [root]
scenarios:
  - name: a choice is checked when sent, and an added signer does not steer
    steps:
      - { actor: intern, action: start, flow: panel, disposal: toSign, to: [finHead, lawHead] }
      - { actor: finHead, action: send, disposal: down, to: [chief], refused: not-a-candidate }
      - { actor: finHead, action: send, disposal: up }
      - { actor: lawHead, action: addSigner, to: [intern], refused: starter-excluded }
      - { actor: lawHead, action: addSigner, to: [lawyer], placement: after }
      - { actor: lawHead, action: send, disposal: down, to: [cashier] }
      - { actor: lawyer, action: send, disposal: up }
      - expect: { todo: [cashier@staff] }
      - { actor: lawHead, action: withdraw, refused: too-late }
      - { actor: cashier, action: return, status: sign }
      - expect: { todo: [finHead@sign, lawHead@sign, lawyer@sign] }

  - name: an added signer can object, and removing one frees whoever waited
    steps:
      - { actor: intern, action: start, flow: panel, disposal: toSign, to: [finHead, lawHead] }
      - { actor: finHead, action: addSigner, to: [clerk, cashier], placement: before }
      - expect: { todo: [clerk@sign, cashier@sign, lawHead@sign] }
      - { actor: lawHead, action: removeSigner, to: [clerk], refused: not-permitted }
      - { actor: finHead, action: removeSigner, to: [clerk, cashier] }
      - { actor: intern, action: removeSigner, to: [finHead, lawHead], refused: last-seat }
      - { actor: finHead, action: addSigner, to: [clerk] }
      - { actor: clerk, action: send, disposal: veto }
      - expect: { outcome: failed, todo: [] }

  - name: adding a signer turns a pool into a countersign of the two
    steps:
      - { actor: clerk, action: start, flow: committee, disposal: toPool }
      - { actor: lawHead, action: addSigner, to: [lawyer] }
      - expect: { todo: [lawHead@pool, lawyer@pool] }
      - { actor: lawHead, action: claim, refused: wrong-mode }
      - { actor: lawHead, action: send, disposal: handled }
      - expect: { state: running, todo: [lawyer@pool] }

  - name: two of four is at least half, and only the deciding vote can be withdrawn
    steps:
      - { actor: clerk, action: start, flow: panel, disposal: toQuorum }
      - { actor: finHead, action: send, disposal: nay }
      - { actor: lawHead, action: send, disposal: aye }
      - { actor: netHead, action: send, disposal: aye }
      - expect: { todo: [chief@chief] }
      - { actor: lawHead, action: withdraw, refused: too-late }
      - { actor: netHead, action: withdraw }
      - expect: { todo: [netHead@quorum, hrHead@quorum] }

  - name: a count over the seats means all of them
    steps:
      - { actor: clerk, action: start, flow: panel, disposal: toEveryone, to: [finHead, lawHead] }
      - { actor: finHead, action: send, disposal: "yes" }
      - { actor: lawHead, action: send, disposal: "yes" }
      - expect: { todo: [chief@chief] }

  - name: every seat must send to bring a direct return back, and one disposal reopens them all
    steps:
      - { actor: intern, action: start, flow: panel, disposal: toSign, to: [finHead, lawHead] }
      - { actor: finHead, action: send, disposal: up }
      - { actor: lawHead, action: send, disposal: up }
      - { actor: chief, action: return, status: sign, direct: true }
      - { actor: chief, action: resend, to: [finHead], refused: same-people-only }
      - { actor: finHead, action: send }
      - expect: { todo: [lawHead@sign] }
      - { actor: lawHead, action: send }
      - expect: { todo: [chief@chief] }
      - { actor: chief, action: return, status: sign, direct: true }
      - { actor: finHead, action: send }
      - { actor: lawHead, action: send, disposal: up }
      - expect: { todo: [finHead@sign] }
      - { actor: finHead, action: send, refused: disposal-required }

  - name: a vote in turn is withdrawn while the round is open, and the later ones stand
    steps:
      - { actor: clerk, action: start, flow: committee, disposal: toRound, to: [finHead, lawHead, netHead] }
      - { actor: finHead, action: send, disposal: signed }
      - { actor: lawHead, action: send, disposal: signed }
      - { actor: finHead, action: withdraw }
      - expect: { todo: [finHead@round] }
      - { actor: finHead, action: send, disposal: signed }
      - expect: { todo: [netHead@round] }

  - name: a jump back leaves no short cut to where the document was
    steps:
      - { actor: clerk, action: start, flow: outgoing, disposal: submit }
      - { actor: finHead, action: send, disposal: toSign }
      - { actor: root, action: jump, status: review, to: [finHead] }
      - { actor: finHead, action: return, status: sign, refused: not-a-return-target }
      - { actor: root, action: jump, status: register }
      - { actor: secretary, action: return, status: review }

  - name: an assistant only saves, circulates and replies, and the sender can let them go
    steps:
      - { actor: secretary, action: start, flow: incoming, disposal: submit }
      - { actor: chief, action: send, disposal: assign, refused: one-lead }
      - { actor: chief, action: send, disposal: assign, to: [netHead], assist: [secretary], refused: starter-excluded }
      - { actor: chief, action: send, disposal: assign, to: [netHead], assist: [engineer] }
      - { actor: engineer, action: return, status: instruct, refused: reply-only }
      - { actor: netHead, action: addSigner, to: [lawyer], refused: wrong-mode }
      - { actor: chief, action: removeSigner, to: [netHead], refused: last-seat }
      - { actor: chief, action: removeSigner, to: [engineer] }
      - { actor: netHead, action: send, disposal: close }
      - { actor: netHead, action: circulate, to: [engineer] }
      - expect: { state: completed, mail: ["engineer:circulation"] }
