name: Modules for the warehouse roof
currency: USD
about: |
  550 W monocrystalline modules, UL listed, delivered to the site in Fresno.
buy:
  - {item: solar panel, quantity: 620, unit: piece, limit: 185, usual: 170, aliases: [panel, module]}
terms:
  lead time: {limit: 60, per_day: 60}
  payment: {interest: 9%}
