name: Water treatment chemicals
currency: EUR
about: |
  Citric acid monohydrate, food grade, in 25 kg bags. Caustic soda 50% solution in IBCs.
  Delivered to our plant in Zaragoza.
buy:
  - {item: citric acid, quantity: 8000, unit: kg, limit: 1.35, usual: 1.21, aliases: [citric]}
  - {item: caustic soda, quantity: 24, unit: tonne, limit: 430, usual: 390, aliases: [caustic, NaOH]}
terms:
  lead time: {limit: 30, per_day: 25}
  payment: {interest: 7%}
