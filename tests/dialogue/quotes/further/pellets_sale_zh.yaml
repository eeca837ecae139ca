name: 再生PP颗粒销售
currency: CNY
about: |
  一级再生PP颗粒，黑色，熔指8至12，25公斤一袋。价格含税，江浙沪送到。
sell:
  - {item: 再生PP颗粒, quantity: 60, unit: 吨, limit: 5200, usual: 5800, aliases: [颗粒, PP料]}
terms:
  lead time: {limit: 5, per_day: 60}
  payment: {interest: 8%}
