name: 装配车间紧固件
currency: CNY
about: |
  螺栓 M10x40 8.8级；螺母、平垫、弹垫均为 M10；自攻螺丝 ST4.2x19；膨胀管 M8。全部镀锌，送到合肥。
buy:
  - {item: 六角螺栓, quantity: 20000, unit: 个, limit: 0.46, usual: 0.41, aliases: [螺栓]}
  - {item: 螺母, quantity: 20000, unit: 个, limit: 0.14, usual: 0.12, aliases: [螺帽]}
  - {item: 平垫, quantity: 40000, unit: 个, limit: 0.05}
  - {item: 弹垫, quantity: 20000, unit: 个, limit: 0.045}
  - {item: 自攻螺丝, quantity: 50000, unit: 个, limit: 0.04, aliases: [自攻钉]}
  - {item: 膨胀管, quantity: 3000, unit: 个, limit: 0.70}
terms:
  lead time: {limit: 20, per_day: 25}
  payment: {interest: 6%}
