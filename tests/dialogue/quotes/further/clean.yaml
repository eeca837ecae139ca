name: Office cleaning
currency: GBP
buy:
  - {item: cleaning hours, quantity: 1200, unit: hour, limit: 19, aliases: [cleaning, cleaner]}
  - {item: window clean, quantity: 12, unit: visit, limit: 160, aliases: [windows]}
terms:
  lead time: {limit: 28, per_day: 15}
  payment: {interest: 8%}
