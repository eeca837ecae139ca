name: Maintenance spares for the press shop
currency: EUR
about: |
  Bearings 6205-2RS, pillow blocks UCP208, half-inch hose and couplings, and other spares. Delivered to our plant in Ghent.
buy:
  - {item: ball bearing, quantity: 400, unit: piece, limit: 4.90, usual: 4.40, aliases: [bearing, 6205-2RS]}
  - {item: pillow block, quantity: 60, unit: piece, limit: 23, aliases: [UCP208]}
  - {item: oil seal, quantity: 500, unit: piece, limit: 1.70, aliases: [seal]}
  - {item: V-belt, quantity: 120, unit: piece, limit: 9.50, aliases: [belt]}
  - {item: hydraulic hose, quantity: 600, unit: metre, limit: 6.20, aliases: [hose]}
  - {item: quick coupling, quantity: 150, unit: piece, limit: 14, aliases: [coupling]}
  - {item: gear pump, quantity: 6, unit: piece, limit: 310, usual: 285, aliases: [pump]}
  - {item: solenoid valve, quantity: 20, unit: piece, limit: 125, aliases: [valve]}
  - {item: pressure gauge, quantity: 40, unit: piece, limit: 18, aliases: [gauge]}
  - {item: grease, quantity: 240, unit: cartridge, limit: 5.40}
terms:
  lead time: {limit: 30, per_day: 20}
  payment: {interest: 6%}
