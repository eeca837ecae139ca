name: Timber for the spring crates
currency: EUR
about: |
  Plywood 18 mm and OSB/3 12 mm, both 2440 x 1220. Battens 25 x 50. Heat-treated beams 75 x 100.
  Wood glue D3 in 5 kg tubs. Delivered to our workshop in Limerick.
buy:
  - {item: plywood, quantity: 300, unit: sheet, limit: 42, usual: 38, aliases: [ply]}
  - {item: OSB, quantity: 500, unit: sheet, limit: 17.50, usual: 15.80}
  - {item: batten, quantity: 6000, unit: metre, limit: 0.72}
  - {item: beam, quantity: 1200, unit: metre, limit: 4.60}
  - {item: wood glue, quantity: 20, unit: tub, limit: 29, aliases: [glue]}
