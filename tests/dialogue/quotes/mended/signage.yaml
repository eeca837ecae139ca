name: Rebrand signs for the branches
currency: CAD
about: |
  Lit fascia signs 8 x 2 ft, window decals and coroplast yard signs, from our artwork. Delivered to Winnipeg; we install.
buy:
  - {item: fascia sign, quantity: 12, unit: piece, limit: 2400, usual: 2200, aliases: [fascia, lightbox]}
  - {item: window decal, quantity: 150, unit: piece, limit: 38, aliases: [decal]}
  - {item: yard sign, quantity: 500, unit: piece, limit: 11, usual: 9.75, aliases: [lawn sign]}
terms:
  lead time: {limit: 45, per_day: 35}
  payment: {interest: 8%}
