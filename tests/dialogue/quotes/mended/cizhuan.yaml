name: 公寓项目瓷砖
currency: CNY
about: |
  地砖 800x800 通体大理石，墙砖 300x600 釉面，优等品。送到长沙工地。
buy:
  - {item: 地砖, quantity: 6000, unit: 片, limit: 42, usual: 38}
  - {item: 墙砖, quantity: 16000, unit: 片, limit: 6.50, usual: 5.80}
terms:
  lead time: {limit: 30, per_day: 150}
  payment: {interest: 7%}
