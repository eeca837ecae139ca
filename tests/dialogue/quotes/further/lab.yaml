name: Lab consumables, first half
currency: USD
about: |
  Sterile where that applies. Equivalent brands are accepted. Delivered to our lab in Durham, North Carolina.
buy:
  - {item: nitrile gloves, quantity: 400, unit: box, limit: 9.50, usual: 8.40, aliases: [gloves]}
  - {item: pipette tips, quantity: 600, unit: rack, limit: 6.20, aliases: [tips]}
  - {item: centrifuge tube, quantity: 10000, unit: piece, limit: 0.26, aliases: [conical]}
  - {item: petri dish, quantity: 5000, unit: piece, limit: 0.19}
  - {item: microplate, quantity: 800, unit: piece, limit: 2.60}
  - {item: syringe filter, quantity: 1500, unit: piece, limit: 1.15, aliases: [filter]}
  - {item: cryovial, quantity: 4000, unit: piece, limit: 0.42}
  - {item: lab coat, quantity: 36, unit: piece, limit: 27}
  - {item: wash bottle, quantity: 48, unit: piece, limit: 4.80}
terms:
  lead time: {limit: 21, per_day: 20}
  payment: {interest: 7%}
