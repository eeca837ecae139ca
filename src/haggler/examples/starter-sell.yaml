# A haggler request: what you want to sell, in money. Edit it, then run:
#   haggler inspect FILE    check that it says what you mean
#   haggler chat FILE       play a buyer against your own agent
# The other side may see the name, company, description, items and quantities. The rest is private.
name: Used office chairs
company: Example Goods Inc.   # who you are
currency: USD
about: |                      # the agent answers questions from this
  Mesh back, adjustable arms, black. Two years old, and all in working order.

# A list, or the path of a spreadsheet with these columns, as in  sell: lines.xlsx
# Prices are for one unit.
#   limit:  the least that you would take
#   usual:  your asking price
#   target: the price that you hope for
sell:
  - {item: chair, quantity: 40, unit: piece, limit: 60, usual: 85, aliases: [seat]}
  - {item: floor mat, quantity: 40, unit: piece, limit: 5, usual: 9}

# What else matters, in money for the whole order. Remove what does not.
terms:
  payment: {limit: 30, interest: 8%}          # at most 30 days, and what waiting costs you
  handover: {collected: 0, delivered: -150}   # what each is worth to you. A cost is negative

budget: 2800                  # the least for everything
