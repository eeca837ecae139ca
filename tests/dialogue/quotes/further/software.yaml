name: Help desk software, one year
currency: USD
about: |
  Twelve months of a hosted help desk. Seat prices are for the whole year. Onboarding is remote.
buy:
  - {item: agent seat, quantity: 60, unit: seat, limit: 540, usual: 492, aliases: [agent license]}
  - {item: viewer seat, quantity: 150, unit: seat, limit: 84, aliases: [viewer license]}
  - {item: onboarding, quantity: 20, unit: hour, limit: 175}
terms:
  payment: {interest: 6%}
