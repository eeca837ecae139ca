name: 保温杯
currency: CNY
buy:
  - {item: 保温杯, quantity: 2000, unit: 个, limit: 28, aliases: [杯子]}
terms:
  lead time: {limit: 25, per_day: 30}
  payment: {interest: 6%}
