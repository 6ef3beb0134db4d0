format: liuzhuan.flow/1
key: opinion
statuses:
  - { key: advise, kind: start }
  - { key: given, kind: end }
disposals:
  - { key: finish, from: advise, to: given }
