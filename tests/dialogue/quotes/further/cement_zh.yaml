name: 二标段袋装水泥
currency: CNY
about: |
  P.O 42.5 袋装水泥，每袋50公斤。送到南昌红谷滩工地。
buy:
  - {item: 水泥, quantity: 500, unit: 吨, limit: 410, usual: 375}
terms:
  lead time: {limit: 15, per_day: 200}
  payment: {interest: 8%}
