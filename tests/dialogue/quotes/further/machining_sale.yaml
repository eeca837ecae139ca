name: Machined pump housings
currency: USD
about: |
  Aluminum 6061 housing to drawing PH-220 rev C, clear anodized. Freight within the continental US is included.
sell:
  - {item: pump housing, quantity: 750, unit: piece, limit: 58, usual: 68, aliases: [housing]}
terms:
  lead time: {limit: 21, per_day: 45}
  payment: {interest: 9%}
