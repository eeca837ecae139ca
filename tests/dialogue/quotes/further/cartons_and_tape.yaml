name: Cartons and tape
currency: USD
buy:
  - {item: carton, quantity: 5000, unit: piece, limit: 1.30, usual: 1.22, aliases: [box]}
  - {item: tape, quantity: 200, unit: roll, limit: 2.10}
terms:
  lead time: {limit: 28, per_day: 15}
  payment: {interest: 8%}
