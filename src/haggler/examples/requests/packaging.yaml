name: Packaging for spring
currency: USD
buy:
  - {item: carton, quantity: 5000, unit: piece, limit: 1.40, aliases: [box]}
  - {item: tape, quantity: 200, unit: roll, limit: 2.40}
  - {item: stretch film, quantity: 100, unit: roll, limit: 16}
terms:
  lead time: {limit: 28, per_day: 15}
  payment: {interest: 8%}
