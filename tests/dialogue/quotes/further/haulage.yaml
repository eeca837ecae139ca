name: Trunk loads, Corby to Livingston
currency: GBP
about: |
  Forty full loads on 13.6 m curtainsiders, 26 pallets of ambient goods each, over the first quarter.
  Lead time is the days until the first collection.
buy:
  - {item: full load, quantity: 40, unit: load, limit: 760, usual: 715, aliases: [load, FTL, trip]}
terms:
  lead time: {limit: 21, per_day: 20}
  payment: {interest: 9%}
