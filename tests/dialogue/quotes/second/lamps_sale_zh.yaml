name: LED灯具批发
currency: CNY
about: |
  平板灯600x600，48W；筒灯4寸，12W。质保两年。价格含税，国内包运费。
sell:
  - {item: 平板灯, quantity: 2000, unit: 盏, limit: 46, usual: 56, aliases: [面板灯]}
  - {item: 筒灯, quantity: 6000, unit: 个, limit: 10.50, usual: 13}
terms:
  lead time: {limit: 10, per_day: 70}
  payment: {interest: 9%}
