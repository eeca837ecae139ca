# A haggler scenario. Edit it, then run:
#   haggler inspect FILE     what deals are possible
#   haggler negotiate FILE   let two agents bargain
#   haggler rehearse FILE    what to expect, if you know only your own side
name: Office chairs
rounds: 20                    # each party has one turn in a round

# What the deal must settle.
issues:
  price: {from: 120, to: 220, step: 5, unit: USD}     # a range; agents bid on the step
  quantity: {from: 20, to: 60, step: 10, integer: true, unit: chairs}
  delivery: {values: [7, 14, 30], unit: days}         # a list of numbers
  assembly: [included, not included]                  # a list of options

# Who takes part, in the order of their turns. Keep only your own side to make a mandate.
parties:
  buyer:
    wants:
      # weight: how much the issue matters beside the others
      # prefer: low, high, or every value from best to worst
      # limit:  the worst value that you would ever agree to
      price: {weight: 5, prefer: low, limit: 190}
      # worth: your own scores, in place of prefer
      quantity: {weight: 1, worth: {20: 4, 40: 10, 60: 0}}
      delivery: {weight: 2, prefer: low}
      assembly: {weight: 2, prefer: [included, not included]}
    # Your next best deal. No agent of haggler's settles for less.
    walk_away: {price: 185, quantity: 40, delivery: 30, assembly: not included}
    # discount: 0.9           # the share of the value that is left at the deadline
  seller:
    wants:
      price: {weight: 5, prefer: high, limit: 140}
      quantity: {weight: 3, prefer: high}
      delivery: {weight: 1, prefer: high}
      assembly: {weight: 1, prefer: [not included, included]}
    walk_away: 0.3            # or a utility, from 0 (worst outcome) to 1 (best)
