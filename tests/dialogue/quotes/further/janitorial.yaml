name: Cleaning supplies for the care homes
currency: GBP
about: |
  One drop to our central store in Leeds. Own brands are fine.
buy:
  - {item: toilet roll, quantity: 3600, unit: roll, limit: 0.32, usual: 0.28}
  - {item: hand towels, quantity: 120, unit: case, limit: 19.00, aliases: [paper towels]}
  - {item: hand soap, quantity: 80, unit: can, limit: 7.50, aliases: [soap]}
  - {item: bleach, quantity: 100, unit: can, limit: 4.20}
  - {item: floor cleaner, quantity: 60, unit: can, limit: 9.80}
  - {item: refuse sack, quantity: 10000, unit: piece, limit: 0.075, aliases: [bin bag]}
  - {item: mop head, quantity: 240, unit: piece, limit: 1.90}
  - {item: microfibre cloth, quantity: 600, unit: piece, limit: 0.48, aliases: [cloth]}
  - {item: apron, quantity: 20000, unit: piece, limit: 0.028}
  - {item: laundry powder, quantity: 50, unit: tub, limit: 21.00}
  - {item: air freshener, quantity: 144, unit: piece, limit: 1.45}
  - {item: bucket, quantity: 30, unit: piece, limit: 5.60}
terms:
  lead time: {limit: 14, per_day: 10}
  payment: {interest: 8%}
