name: Steel for the February frames
currency: EUR
about: |
  S235JR with 3.1 certificates. Sheet 3 x 1250 x 2500 mm, square tube 40 x 40 x 3, flat bar 50 x 8,
  angle 50 x 50 x 5. Delivered to our works in Venlo.
buy:
  - {item: steel sheet, quantity: 12, unit: tonne, limit: 880, usual: 825, aliases: [sheet]}
  - {item: square tube, quantity: 1800, unit: metre, limit: 4.40, usual: 4.05, aliases: [tube, SHS]}
  - {item: flat bar, quantity: 900, unit: metre, limit: 3.30}
  - {item: angle, quantity: 600, unit: metre, limit: 3.90}
terms:
  lead time: {limit: 35, per_day: 30}
  payment: {interest: 7%}
