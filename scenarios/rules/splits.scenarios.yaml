format: liuzhuan.scenarios/1
directory: ../people.csv
flows: [nested.flow.yaml, ../flows/opinion.flow.yaml, ../flows/consult.flow.yaml]
admins: [root]
scenarios:
  - name: a split that opens several statuses takes its choice as a map
    steps:
      - { actor: intern, action: start, flow: nested, disposal: submit, to: [finHead], refused: choice-needs-map }
      - {
          actor: intern,
          action: start,
          flow: nested,
          disposal: submit,
          to: { finanse: [finHead] },
          refused: unknown-status,
        }
      - { actor: intern, action: start, flow: nested, disposal: submit, to: { finance: [finHead] } }
      - expect: { todo: [finHead@finance, lawyer@legal, engineer@network] }

  - name: a return from after two joins reopens one inner branch, and both merge again
    steps:
      - { actor: intern, action: start, flow: nested, fields: { notes: 起 }, disposal: submit }
      - { actor: lawyer, action: send, disposal: legalOk, fields: { notes: 法 } }
      - { actor: engineer, action: send, disposal: networkOk, fields: { notes: 网 } }
      - { actor: lawHead, action: send, disposal: summed }
      - { actor: finHead, action: send, disposal: financeOk, fields: { notes: 财 } }
      - expect: { fields: { notes: "起\n法\n网\n财" } }
      - { actor: chief, action: return, status: legal }
      - expect: { todo: [lawyer@legal] }
      - { actor: finHead, action: withdraw, refused: too-late }
      - { actor: lawyer, action: send, disposal: legalOk, fields: { notes: 法2 } }
      - { actor: lawHead, action: send, disposal: summed }
      - expect: { todo: [chief@decide], fields: { notes: "起\n财\n网\n法2" } }

  - name: a direct return across joins merges again, and a later return finds the new text
    steps:
      - { actor: intern, action: start, flow: nested, disposal: submit }
      - { actor: lawyer, action: send, disposal: legalOk, fields: { notes: 法 } }
      - { actor: engineer, action: send, disposal: networkOk, fields: { notes: 网 } }
      - { actor: lawHead, action: send, disposal: summed }
      - { actor: finHead, action: send, disposal: financeOk, fields: { notes: 财 } }
      - { actor: chief, action: return, status: network, direct: true }
      - { actor: engineer, action: send, fields: { notes: 网2 } }
      - expect: { todo: [chief@decide], fields: { notes: "法\n网2\n财" } }
      - { actor: chief, action: return, status: finance }
      - { actor: finHead, action: send, disposal: financeOk }
      - expect: { todo: [chief@decide], fields: { notes: "法\n网2\n财" } }

  - name: withdrawing the send that fired a join brings back the branch that it cancelled
    steps:
      - {
          actor: intern,
          action: start,
          flow: nested,
          fields: { rush: true },
          disposal: submit,
          to: { finance: [finHead] },
        }
      - { actor: engineer, action: save, fields: { notes: 网 } }
      - { actor: lawyer, action: send, disposal: legalOk, fields: { notes: 法 } }
      - expect: { todo: [finHead@finance, lawHead@sum] }
      - { actor: lawHead, action: return, status: network, refused: not-a-return-target }
      - { actor: lawyer, action: withdraw }
      - expect: { todo: [finHead@finance, lawyer@legal, engineer@network] }
      - { actor: engineer, action: send, disposal: networkOk }
      - { actor: lawHead, action: send, disposal: summed }
      - { actor: lawHead, action: withdraw }
      - { actor: lawHead, action: send, disposal: summed }
      - { actor: finHead, action: send, disposal: financeOk }
      - expect: { todo: [chief@decide], fields: { notes: 网 } }

  - name: leaving two splits at once cancels their children, and withdrawing brings them back
    steps:
      - { actor: intern, action: start, flow: nested, disposal: submit }
      - { actor: finHead, action: send, disposal: financeAsks, to: [hrHead, netHead] }
      - { actor: lawyer, action: send, disposal: legalNo, fields: { notes: 不合规 } }
      - expect: { todo: [intern@explain], fields: { notes: 不合规 } }
      - { actor: intern, action: return, status: legal, refused: not-a-return-target }
      - { actor: lawyer, action: withdraw }
      - expect: { todo: [lawyer@legal, engineer@network, hrHead@give, netHead@give], fields: { notes: null } }

  - name: a direct return parks the other branches and their children
    steps:
      - { actor: intern, action: start, flow: nested, disposal: submit }
      - { actor: finHead, action: send, disposal: financeAsks, to: [hrHead, netHead] }
      - { actor: hrHead, action: send, disposal: finish }
      - { actor: engineer, action: send, disposal: networkOk }
      - { actor: lawyer, action: return, status: draft, direct: true }
      - expect: { todo: [intern@draft] }
      - { actor: engineer, action: withdraw, refused: too-late }
      - { actor: intern, action: send, fields: { rush: true }, refused: routing-changed }
      - { actor: intern, action: send }
      - expect: { todo: [lawyer@legal, netHead@give] }
      - { actor: lawyer, action: return, status: draft, direct: true }
      - { actor: intern, action: send, disposal: submit, to: { finance: [clerk] } }
      - expect: { todo: [clerk@finance, lawyer@legal, engineer@network] }

  - name: a jump stays outside the splits, or moves one branch within its own
    steps:
      - { actor: intern, action: start, flow: nested, disposal: submit, to: { finance: [finHead] } }
      - { actor: root, action: jump, status: sum, refused: bad-jump }
      - { actor: root, action: jump, status: outerJoin, at: finance, refused: bad-jump }
      - { actor: root, action: jump, status: legal, at: finance, refused: bad-jump }
      - { actor: root, action: jump, status: sum, at: finance }
      - expect: { todo: [lawHead@sum, lawyer@legal, engineer@network] }
      - { actor: root, action: jump, status: decide }
      - expect: { todo: [chief@decide] }

  - name: the sender cancels one person's branch, but not the last
    steps:
      - { actor: clerk, action: start, flow: consult, disposal: askEach, to: [finHead, lawHead] }
      - { actor: clerk, action: cancel, status: comment, refused: ambiguous }
      - { actor: clerk, action: cancel, status: comment, from: lawHead }
      - { actor: clerk, action: cancel, status: comment, refused: last-branch }
      - { actor: finHead, action: send, disposal: commented }
      - expect: { todo: [clerk@summarise] }

  - name: cancelling a child in turn starts the next, and urging reaches it
    steps:
      - { actor: clerk, action: start, flow: consult, disposal: askInTurn, to: [finHead, lawHead] }
      - { actor: clerk, action: cancel, status: oneByOne }
      - { actor: clerk, action: urge }
      - expect: { todo: [lawHead@give], mail: ["lawHead:urge"] }
      - { actor: clerk, action: cancel, status: oneByOne, refused: last-branch }

  - name: a send to a sub-flow is withdrawn only until a child is sent on
    steps:
      - { actor: clerk, action: start, flow: consult, disposal: tell, to: [finHead, lawHead] }
      - { actor: clerk, action: withdraw }
      - expect: { todo: [clerk@draft] }
      - { actor: clerk, action: send, disposal: askTogether, to: [finHead, lawHead] }
      - { actor: finHead, action: send, disposal: finish }
      - { actor: clerk, action: withdraw, refused: too-late }

  - name: children go on while the parent is suspended, which waits for resume
    steps:
      - { actor: clerk, action: start, flow: consult, disposal: askInTurn, to: [finHead, lawHead] }
      - { actor: root, action: suspend }
      - { actor: finHead, action: send, disposal: finish }
      - { actor: lawHead, action: send, disposal: finish }
      - expect: { state: suspended, todo: [] }
      - { actor: root, action: resume }
      - expect: { state: running, todo: [clerk@summarise] }

  - name: an instance keeps the sub-flow version that it started with
    steps:
      - { actor: clerk, action: start, flow: consult }
      - publish: opinion-2.flow.yaml
      - { actor: clerk, action: send, disposal: askTogether, to: [finHead] }
      - expect: { todo: [finHead@give] }
      - { actor: clerk, action: start, flow: consult, disposal: askTogether, to: [finHead] }
      - expect: { todo: [finHead@advise] }
