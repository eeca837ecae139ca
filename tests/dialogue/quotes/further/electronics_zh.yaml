name: 控制板物料采购
currency: CNY
about: |
  单片机 LQFP48 原装正品；继电器 12V 10A；电解电容 470uF/35V。送货到东莞松山湖工厂。
buy:
  - {item: 单片机, quantity: 5000, unit: 颗, limit: 6.80, usual: 6.20, aliases: [MCU, 芯片]}
  - {item: 继电器, quantity: 10000, unit: 只, limit: 1.60, usual: 1.42}
  - {item: 电解电容, quantity: 20000, unit: 只, limit: 0.30, usual: 0.26, aliases: [电容]}
terms:
  lead time: {limit: 30, per_day: 80}
  payment: {interest: 6%}
