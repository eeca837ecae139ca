name: Open day print
currency: GBP
about: |
  Prospectus: A4, 48 pages, perfect bound. Leaflet: A5, both sides. Banner: 850 mm roll-up.
  Artwork is ready. Delivered to the college in Exeter.
buy:
  - {item: prospectus, quantity: 3000, unit: copy, limit: 1.95, usual: 1.76, aliases: [brochure]}
  - {item: leaflet, quantity: 25000, unit: piece, limit: 0.036, usual: 0.031, aliases: [flyer]}
  - {item: banner, quantity: 12, unit: piece, limit: 58, aliases: [roll-up]}
terms:
  lead time: {limit: 24, per_day: 15}
  payment: {interest: 6%}
