name: Wholesale coffee, first quarter
currency: AUD
about: |
  Roasted to order in Melbourne, in 1 kg bags. Metro delivery is included.
sell:
  - {item: espresso blend, quantity: 400, unit: kg, limit: 27.00, usual: 32.00, aliases: [espresso, house blend]}
  - {item: decaf, quantity: 50, unit: kg, limit: 32.00, usual: 38.00}
terms:
  lead time: {limit: 5, per_day: 10}
  payment: {interest: 10%}
