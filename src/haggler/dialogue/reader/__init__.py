"""From a person's message to an act and terms, by rules alone.

`text` evens out the spelling, `scanning` finds the figures and options, `roles` says what the
writer does with each, `binding` ties each to an issue, and `acts` names the message as a whole.
"""
