name: Cartons for spring
company: Example Goods Inc.
currency: USD
about: |
  The cartons are 400 x 300 x 250 mm, double wall, plain.
  The tape is clear, 48 mm x 100 m.
  Delivered to our warehouse in Columbus.
buy:
  - {item: carton, quantity: 5000, unit: piece, limit: 1.30, usual: 1.22, aliases: [box]}
  - {item: tape, quantity: 200, unit: roll, limit: 2.10}
terms:
  lead time: {limit: 28, per_day: 15}
  payment: {interest: 8%}
  warranty: {none: 0, 1 year: 150}
budget: 6500
