name: Chemicals
currency: EUR
buy:
  - {item: citric acid, quantity: 4000, unit: kg, limit: 1.5}
  - {item: isopropanol, quantity: 2000, unit: litre, limit: 1.9, aliases: [IPA]}
terms:
  lead time: {limit: 28, per_day: 15}
  payment: {interest: 8%}
