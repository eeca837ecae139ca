# A shipper and a carrier renew a lane contract. Waiting costs both of them.
name: Freight contract
rounds: 30
issues:
  rate: {from: 1.6, to: 2.6, step: 0.02, unit: EUR per km}
  loads: {from: 10, to: 40, step: 5, integer: true, unit: a week, aliases: [volume]}
  term: {values: [6, 12, 24, 36], unit: months, aliases: [length]}
  late penalty: {from: 0, to: 10, step: 1, unit: "%", aliases: [penalty]}
  tracking: [none, daily report, live]
parties:
  shipper:
    wants:
      rate: {weight: 6, prefer: low, limit: 2.3}
      loads: {weight: 1, worth: {10: 6, 25: 10, 40: 0}}
      term: {weight: 1, prefer: low}
      late penalty: {weight: 2, prefer: high, limit: 2}
      tracking: {weight: 2, prefer: [live, daily report, none], limit: daily report}
    walk_away: 0.4
    discount: 0.9
  carrier:
    wants:
      rate: {weight: 5, prefer: high, limit: 1.8}
      loads: {weight: 2, prefer: high}
      term: {weight: 3, prefer: high}
      late penalty: {weight: 1.5, prefer: low, limit: 8}
      tracking: {weight: 0.5, prefer: [none, daily report, live]}
    walk_away: 0.35
    discount: 0.95
