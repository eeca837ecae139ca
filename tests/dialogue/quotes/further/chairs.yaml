name: Chairs
currency: USD
sell:
  - {item: dining chair, quantity: 120, limit: 85, usual: 110, aliases: [chair]}
terms:
  lead time: {limit: 14, per_day: 15}
  payment: {interest: 8%}
