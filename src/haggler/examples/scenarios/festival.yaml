# Three parties must all agree before a music festival can go ahead.
name: Summer festival
rounds: 40
issues:
  site fee: {from: 20000, to: 80000, step: 5000, unit: GBP, aliases: [fee]}
  capacity: {values: [5000, 8000, 12000, 15000], unit: people}
  curfew: [10 pm, 11 pm, midnight, 1 am]
  shuttles: [none, evenings, all day]
  local stalls: {from: 0, to: 50, step: 10, unit: "%"}
parties:
  organiser:
    wants:
      site fee: {weight: 3, prefer: low, limit: 65000}
      capacity: {weight: 4, prefer: high, limit: 8000}
      curfew: {weight: 2, prefer: [1 am, midnight, 11 pm, 10 pm]}
      shuttles: {weight: 1, prefer: [none, evenings, all day]}
      local stalls: {weight: 0.5, prefer: low}
    walk_away: 0.35
  council:
    wants:
      site fee: {weight: 4, prefer: high, limit: 30000}
      capacity: {weight: 1, prefer: high}
      curfew: {weight: 1, prefer: [11 pm, 10 pm, midnight, 1 am]}
      shuttles: {weight: 2, prefer: [all day, evenings, none]}
      local stalls: {weight: 2, prefer: high}
    walk_away: 0.35
  residents:
    wants:
      capacity: {weight: 2, prefer: low}
      curfew: {weight: 5, worth: {10 pm: 10, 11 pm: 8, midnight: 3, 1 am: 0}, limit: midnight}
      shuttles: {weight: 2, prefer: [all day, evenings, none]}
      local stalls: {weight: 2, prefer: high}
    walk_away: 0.4
