format: liuzhuan.scenarios/1
directory: people.csv
flows: [flows/contract.flow.yaml, flows/consultation.flow.yaml]
admins: [admin]
scenarios:
  - name: each department answers in its own way, and the contract then comes back
    steps:
      - { actor: luodan, action: start, flow: contract, title: 客服外包合同, disposal: submit, fields: { counterparty: 某服务公司, kind: 服务, amount: 200000, summary: 外包热线 } }
      - { actor: yangfan, action: send, disposal: toConsult, to: [xumin, zhangwei] }
      - expect: { todo: [xumin@consider, zhangwei@consider] }
      - { actor: zhangwei, action: send, disposal: noObjection }
      - { actor: xumin, action: send, disposal: assign }
      - { actor: gaoyuan, action: send, disposal: propose, fields: { answer: 须约定用工责任 } }
      - { actor: xumin, action: send, disposal: confirmed }
      - expect: { todo: [yangfan@review] }
