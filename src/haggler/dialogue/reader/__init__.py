"""From a person's message to an act, terms and conditions, in four stages.

1. `channel` keeps the writer's own words, and `layout` makes plain rows of tables.
2. `scanning` finds the amounts, dates, options and names, with the rules in `spans`.
3. `binding` attaches each to a line or a term, and enters it in the `ledger`.
4. `verifier` asks about whatever is not accounted for.

`acts` runs them, and `deciding` names the act of the message as a whole.
"""
