# A company buys laptops for its office.
name: Office laptops
rounds: 20
issues:
  price: {from: 900, to: 1400, step: 10, unit: USD}
  delivery: {values: [7, 14, 21, 30, 45], unit: days}
  warranty: [none, 1 year, 2 years, 3 years]
  payment: {values: [upfront, net 30, net 60], aliases: [terms]}
parties:
  buyer:
    wants:
      price: {weight: 5, prefer: low, limit: 1250}
      delivery: {weight: 2, prefer: low, limit: 30}
      warranty: {weight: 2, worth: {none: 0, 1 year: 6, 2 years: 9, 3 years: 10}}
      payment: {weight: 1, prefer: [net 60, net 30, upfront]}
    walk_away: 0.35
  seller:
    wants:
      price: {weight: 6, prefer: high, limit: 1000}
      delivery: {weight: 1, prefer: high}
      warranty: {weight: 1, prefer: [none, 1 year, 2 years, 3 years]}
      payment: {weight: 2, prefer: [upfront, net 30, net 60]}
    walk_away: 0.3
