name: Office supplies
currency: GBP
rates: {EUR: 0.85}
buy:
  - {item: A4 copy paper, quantity: 400, unit: ream, limit: 4.2, aliases: [paper]}
  - {item: black toner cartridge, quantity: 30, limit: 62}
  - {item: blue ballpoint pen, quantity: 1200, unit: piece, limit: 0.25}
  - {item: nitrile gloves, quantity: 150, unit: box, limit: 7}
terms:
  lead time: {limit: 14, per_day: 10}
  payment: {interest: 8%}
  warranty: {none: 0, 1 year: 50, 2 years: 80}
