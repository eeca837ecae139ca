name: Janitorial supplies for the care homes
currency: GBP
about: |
  One delivery to our central store in Wakefield. Floor cleaner in 5 litre drums, heavy duty bin liners, 2-ply towels.
buy:
  - {item: floor cleaner, quantity: 240, unit: drum, limit: 9.20, usual: 8.40}
  - {item: bin liner, quantity: 40000, unit: piece, limit: 0.085, aliases: [liner, refuse sack]}
  - {item: hand towels, quantity: 350, unit: case, limit: 19.50, usual: 17.80, aliases: [towels]}
  - {item: mop head, quantity: 600, unit: piece, limit: 1.90, aliases: [mop]}
  - {item: hand soap, quantity: 480, unit: bottle, limit: 1.60, aliases: [soap]}
terms:
  lead time: {limit: 14, per_day: 12}
  payment: {interest: 7%}
