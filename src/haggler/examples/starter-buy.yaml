# A haggler request: what you want to buy, in money. Edit it, then run:
#   haggler inspect FILE    check that it says what you mean
#   haggler chat FILE       play a supplier against your own agent
# The other side may see the name, company, description, items and quantities. The rest is private.
name: Office chairs
company: Example Goods Inc.   # who you are
currency: USD
about: |                      # the agent answers questions from this
  Mesh back, adjustable arms, black. Delivered to our office, on the ground floor.

# A list, or the path of a spreadsheet with these columns, as in  buy: lines.xlsx
# Prices are for one unit.
#   limit:  the most that you would pay, with charges included
#   usual:  the last or the market price, if you know it
#   target: the price that you hope for
buy:
  - {item: chair, quantity: 40, unit: piece, limit: 190, usual: 175, aliases: [seat]}
  - {item: floor mat, quantity: 40, unit: piece, limit: 25, target: 19}

# What else matters, in money for the whole order. Remove what does not.
terms:
  lead time: {limit: 4 weeks, per_day: 10}    # each day of waiting costs you 10
  payment: {interest: 8%}                     # what paying later earns you, by the year
  assembly: {not included: 0, included: 400}  # what each option is worth to you

budget: 8000                  # the most for everything, with charges included
# rates: {EUR: 1.08}          # to take quotes in another currency: one EUR in yours
