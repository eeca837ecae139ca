name: 紧固件月度补货
currency: CNY
about: |
  8.8级镀锌外六角螺栓 M10x40，M10 螺母和平垫圈，ST4.2 自攻螺丝。送到宁波工厂。
buy:
  - {item: 螺栓, quantity: 50000, unit: 个, limit: 0.45, usual: 0.40, aliases: [外六角]}
  - {item: 螺母, quantity: 50000, unit: 个, limit: 0.13, aliases: [螺帽]}
  - {item: 垫圈, quantity: 100000, unit: 个, limit: 0.04, aliases: [平垫, 垫片]}
  - {item: 自攻螺丝, quantity: 200000, unit: 个, limit: 0.035, aliases: [自攻钉]}
terms:
  lead time: {limit: 20, per_day: 40}
  payment: {interest: 6%}
