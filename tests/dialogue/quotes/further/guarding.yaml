name: Night guarding at the depot
currency: CAD
about: |
  One licensed, unarmed guard at our Mississauga depot, nights, in 12-hour shifts, 1,800 hours in all.
  Lead time is the days until cover starts.
buy:
  - {item: guard hour, quantity: 1800, unit: hour, limit: 33, usual: 30, aliases: [guard, hour]}
terms:
  lead time: {limit: 28, per_day: 40}
  payment: {interest: 8%}
