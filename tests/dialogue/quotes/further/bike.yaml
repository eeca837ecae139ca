name: Used bike
currency: USD
sell:
  - {item: Trek FX 3 bike, quantity: 1, limit: 380, usual: 480}
