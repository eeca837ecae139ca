name: Roasted coffee
currency: EUR
sell:
  - {item: espresso blend, quantity: 300, unit: kg, limit: 16, usual: 19, aliases: [coffee, beans]}
terms:
  lead time: {limit: 5, per_day: 10}
  payment: {interest: 8%}
