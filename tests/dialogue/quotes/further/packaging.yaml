name: Mailers and stretch film
currency: USD
about: |
  Poly mailers 12 x 15.5 in, 2.5 mil, white. Stretch film 18 in x 1500 ft, 80 gauge.
  Delivered to our warehouse in Reno.
buy:
  - {item: poly mailer, quantity: 40000, unit: piece, limit: 0.125, usual: 0.112, aliases: [mailer, bag]}
  - {item: stretch film, quantity: 240, unit: roll, limit: 15.50, usual: 14.20, aliases: [stretch wrap]}
terms:
  lead time: {limit: 30, per_day: 12}
  payment: {interest: 8%}
