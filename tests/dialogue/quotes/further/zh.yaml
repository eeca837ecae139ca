name: 包材采购
currency: CNY
buy:
  - {item: 五层瓦楞纸箱, quantity: 5000, unit: 个, limit: 4.3, aliases: [纸箱]}
  - {item: 封箱胶带, quantity: 600, unit: 卷, limit: 3.2}
  - {item: 缠绕膜, quantity: 500, unit: 公斤, limit: 12}
terms:
  lead time: {limit: 25, per_day: 30}
  payment: {interest: 6%}
