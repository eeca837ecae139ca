name: 春季工装面料
currency: CNY
about: |
  全棉纱卡，藏青色，幅宽150cm，克重260g，色牢度4级。送到嘉兴服装厂。
buy:
  - {item: 全棉纱卡, quantity: 8000, unit: 米, limit: 16.50, usual: 15.20, aliases: [纱卡, 面料]}
terms:
  lead time: {limit: 35, per_day: 100}
  payment: {interest: 7%}
