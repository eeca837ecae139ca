name: 食堂
currency: CNY
buy:
  - {item: 大米, quantity: 3000, unit: 斤, limit: 3}
  - {item: 食用油, quantity: 100, unit: 桶, limit: 190, aliases: [油]}
  - {item: 鸡蛋, quantity: 1500, unit: 斤, limit: 5.5}
terms:
  lead time: {limit: 7, per_day: 15}
  payment: {interest: 8%}
