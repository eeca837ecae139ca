name: Candles and diffusers, spring wholesale
currency: CHF
about: |
  Soy jar candles, 220 g, and reed diffusers, 100 ml, made in our workshop in Thun.
sell:
  - {item: jar candle, quantity: 1200, unit: piece, limit: 9.50, usual: 12, aliases: [candle]}
  - {item: reed diffuser, quantity: 400, unit: piece, limit: 14, usual: 17.50, aliases: [diffuser]}
terms:
  lead time: {limit: 14, per_day: 15}
  payment: {limit: 60, interest: 6%}
