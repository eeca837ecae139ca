"""The cues miss or mistake many turns of phrase, so a judge that is sure has the last word."""

from __future__ import annotations

import re

from haggler.dialogue.reader.judging import judge, of_figure, of_wording
from haggler.dialogue.reader.ledger import Ledger
from haggler.dialogue.reader.message import LIVE, Mention, Role

_SURELY_NOT, _IN_DOUBT, _SURELY_OFFERED = 0.15, 0.4, 0.8
# A figure that is already on the table is far more often recalled than offered.
_SURELY_NOT_AGAIN = 0.6
_DOUBTFUL = (Role.ASIDE, Role.REFUSED, Role.PASSING)
_OUR_OWN = re.compile(r" ?(?:but )?ours\b")
_YOUR_PRICE = re.compile(
    r"\byour (?:\w+ )?(?:price|cost|rate)(?: (?:is|would be|will be|comes to)|:) (?:just |only )?$"
    r"|\byou (?:are|would be) (?:looking )?at $"
)


def reconsider(ledger: Ledger, sums: list[Mention]) -> None:
    """Settle whether each sum that may be a price is offered, or only mentioned or refused."""
    message, context = ledger.message, ledger.context
    on_the_table = {*context.standing.values(), *context.previous.values()}
    live = sum(mention.role in LIVE for mention in sums)
    needed = live == 1 and judge("acts", of_wording(message.prose))["offer"] > 0.5
    refusing = live == 1 and any(mention.role == Role.REFUSED for mention in sums)
    for mention in sums:
        if mention.cited or not mention.amount or message.in_a_row(mention.place):
            continue
        before, after = message.own_sides(mention)
        known = mention.amount.number in on_the_table
        chances = judge("figures", of_figure(message, mention))
        if mention.role in LIVE and not _OUR_OWN.match(before):
            if chances["offered"] < (_SURELY_NOT_AGAIN if known else 0 if needed else _SURELY_NOT):
                refused = chances["refused"] > chances["mentioned"]
                mention.role = Role.REFUSED if refused else Role.ASIDE
            elif chances["offered"] < _IN_DOUBT and refusing and mention.role != Role.OFFERED:
                mention.role = Role.ASIDE
        if known or "?" in after:
            continue
        # A seller's "your price" is the one that they give us.
        ours = (
            mention.role == Role.QUOTED and message.vocabulary.buying and _YOUR_PRICE.search(before)
        )
        unrivalled = not live or mention.role == Role.PASSING or re.search(r"¤(?: \w+)? ?$", before)
        if ours or (
            mention.role in _DOUBTFUL and unrivalled and chances["offered"] > _SURELY_OFFERED
        ):
            mention.role = Role.STATED
