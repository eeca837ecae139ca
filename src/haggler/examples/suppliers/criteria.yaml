# What two made-up buyers care about. Use it with `haggler ahp` or `haggler suppliers --hierarchy`.
goal: Choose a supplier
judgements:
  purchasing:
    supply capability vs reputation: 3
    supply capability vs cooperation history: 2
    reputation vs cooperation history: 1/2
  production:
    supply capability vs reputation: 5
    supply capability vs cooperation history: 3
    reputation vs cooperation history: 1/2
criteria:
  reputation: [credibility, esteem]
  supply capability:
    judgements:
      on time vs price: 2
      on time vs fill rate: 3
      price vs fill rate: 2
      quality vs price: 2
      quality vs fill rate: 4
  cooperation history:
    criteria: {success rate: 3, past deals: 1}
