name: Cartons for spring
currency: USD
buy:
  - {item: carton, quantity: 5000, unit: piece, limit: 1.30, usual: 1.22, aliases: [box]}
terms:
  lead time: {limit: 28, per_day: 15}
  payment: {interest: 8%}
