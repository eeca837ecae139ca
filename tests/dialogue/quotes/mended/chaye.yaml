name: 红茶批发
currency: CNY
about: |
  2026年秋季一级工夫红茶，散装，每箱20斤，福安发货。
sell:
  - {item: 红茶, quantity: 2000, unit: 斤, limit: 105, usual: 130, aliases: [茶叶]}
terms:
  lead time: {limit: 5, per_day: 50}
  payment: {limit: 60, interest: 8%}
