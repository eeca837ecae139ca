# An engineer who holds another offer talks terms with an employer.
name: Job offer
rounds: 12
issues:
  salary: {from: 70000, to: 110000, step: 1000, unit: EUR, aliases: [pay, base]}
  signing bonus: {from: 0, to: 10000, step: 1000, unit: EUR, aliases: [bonus]}
  holiday: {from: 24, to: 32, integer: true, unit: days, aliases: [vacation, leave]}
  workplace:
    values: [office, hybrid, remote]
    value_aliases: {office: [on site], remote: [from home]}
parties:
  candidate:
    wants:
      salary: {weight: 5, worth: {70000: 0, 90000: 7, 110000: 10}, limit: 80000}
      signing bonus: {weight: 1, prefer: high}
      holiday: {weight: 2, prefer: high, limit: 25}
      workplace: {weight: 3, worth: {office: 0, hybrid: 8, remote: 10}}
    walk_away: {salary: 84000, signing bonus: 0, holiday: 26, workplace: hybrid}
  employer:
    wants:
      salary: {weight: 6, prefer: low, limit: 98000}
      signing bonus: {weight: 0.5, prefer: low}
      holiday: {weight: 1, prefer: low}
      workplace: {weight: 2, worth: {office: 10, hybrid: 8, remote: 0}}
    walk_away: 0.35
