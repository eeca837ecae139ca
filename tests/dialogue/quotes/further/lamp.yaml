name: 灯具
currency: CNY
sell:
  - {item: LED面板灯, quantity: 800, unit: 盏, limit: 45, usual: 58, aliases: [面板灯, 灯]}
terms:
  lead time: {limit: 7, per_day: 15}
  payment: {interest: 8%}
